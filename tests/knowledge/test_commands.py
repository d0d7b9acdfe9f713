import gzip
import io
import json
from contextlib import closing

import distributed
import networkx
import pandas
import pytest
import rdflib
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.batch import run as running
from spacy_lfis.batch.settings import Settings
from spacy_lfis.cli import app
from spacy_lfis.formats.knowledge.output import CollectionOutput
from spacy_lfis.formats.reading.records import ReadOptions
from spacy_lfis.formats.reading.sources import Source
from spacy_lfis.parser.pipe import Parser
from spacy_lfis.status.pipe import InformationStatus

TEXTS = [
    "Stone did not sell Corvex.",
    "Ada Stone founded Corvex in May 1990. She bought Lumo for $4.5 million.",
    "Big Blue bought Borex.",
]
BUY = "buy:v_(e1, x1, x2)"


def call(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def printed(*arguments):
    return pandas.read_csv(io.StringIO(call(*arguments).stdout), dtype=str)


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_lfis.batch.batches.BATCH_ITEMS", 1)
    path = tmp_path / "in.jsonl"
    rows = ({"id": f"a{n}", "text": text, "desk": "news"} for n, text in enumerate(TEXTS))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("ending", ["csv", "tsv.gz", "xlsx", "parquet"])
def test_the_files_have_the_tables_rows(own, source, ending):
    read = {
        "csv": pandas.read_csv,
        "tsv.gz": lambda path: pandas.read_csv(path, sep="\t"),
        "xlsx": pandas.read_excel,
        "parquet": pandas.read_parquet,
    }[ending]
    docs = list(own.pipe(TEXTS))
    for table, expected, columns in (
        ("entities", spacy_lfis.entity_table(docs), ["entity", "mentions", "documents"]),
        ("triples", spacy_lfis.triple_table(docs), ["subject", "relation", "object", "event"]),
    ):
        call("annotate", source, "--table", table, "-o", out := source.parent / f"{table}.{ending}")
        found = read(out)
        assert found[columns].to_numpy().tolist() == expected[columns].to_numpy().tolist()
    assert list(found.columns) == [*expected.columns, "desk"]
    assert (found["subject"][0], found["document"][0]) == ("Ada Stone", "a0")
    assert list(map(str, found["value"].dropna())) == ["1990-05", "4500000"]


def test_turtle_and_graphml(source):
    call("annotate", source, "-o", turtle := source.with_name("x.ttl.gz"))
    graph = rdflib.Graph().parse(data=gzip.decompress(turtle.read_bytes()), format="turtle")
    assert graph.query("ASK { entity:Ada_Stone rel:buy entity:Lumo }").askAnswer
    call("annotate", source, "-o", graphml := source.with_suffix(".graphml"))
    assert networkx.read_graphml(graphml).has_edge("Ada Stone", "Lumo")


@pytest.mark.parametrize("ending", ["jsonl", "conllu", "spacy"])
def test_annotated_files_are_not_annotated_again(source, monkeypatch, ending):
    asked = ("annotate", "--table", "triples", "--format", "csv"), ("match", "--pattern", BUY)
    expected = [printed(*arguments, source) for arguments in asked]
    call("annotate", source, "-o", stored := source.with_name(f"stored.{ending}"))

    def refuse(self, docs):
        raise AssertionError("a model ran")

    monkeypatch.setattr(Parser, "__call__", refuse)
    monkeypatch.setattr(InformationStatus, "predict", refuse)
    for arguments, table in zip(asked, expected, strict=True):
        columns = list(table.columns[:8])
        assert printed(*arguments, stored)[columns].equals(table[columns])


@pytest.mark.parametrize("name, options", [("x.csv", ["--table", "triples"]), ("x.ttl", [])])
def test_processes_and_resuming_change_nothing(source, name, options):
    out = source.with_name(name)
    call("annotate", source, "-o", out, *options)
    expected = out.read_bytes()
    call("annotate", source, "-o", out, *options, "--processes", 2, "--force")
    assert out.read_bytes() == expected
    out.unlink()
    kind = CollectionOutput("csv" if options else "turtle", "triples")
    job = running.Job([Source(source)], ReadOptions(reuse=True), Settings(), kind, out)
    with closing(running.run(job, print)) as batches:
        next(batches)
    result = call("annotate", source, "-o", out, *options, "--resume")
    assert "1 by the earlier run" in result.stderr
    assert out.read_bytes() == expected


def test_a_cluster_changes_nothing(source, tmp_path):
    arguments = "annotate", source, "--table", "entities", "--format", "csv"
    with distributed.LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    ) as cluster:
        remote = call(*arguments, "--scheduler", cluster.scheduler_address)
    assert remote.stdout == call(*arguments).stdout


def test_match_with_aliases(source):
    (aliases := source.with_name("names.csv")).write_text("Alias;Name\nBig Blue;IBM\n")
    table = printed("match", source, "--pattern", BUY, "--aliases", aliases)
    assert table[["x1", "x2", "document"]].to_numpy().tolist() == [
        ["Ada Stone", "Lumo", "a1"],
        ["IBM", "Borex", "a2"],
    ]


def test_wrong_calls(source):
    (aliases := source.with_name("names.csv")).write_text("short,long\nBig Blue,IBM\n")
    for arguments, message in (
        (["match", "--pattern", "buy:v_(e1, x1"], "--pattern, line 1, column 14"),
        (["match", "--pattern", BUY, "-o", source.with_name("x.ttl")], "matches are a table"),
        (["match", "--pattern", BUY, "--aliases", aliases], "needs the columns alias and name"),
        (["annotate", "--aliases", aliases], "--aliases needs --table"),
    ):
        assert message in call(*arguments, source, status=2).stderr
