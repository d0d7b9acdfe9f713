"""Runs that are cut short, or spread over workers, against one unbroken run. Real processes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from spacy_lfis.batch.batches import BATCH_CHARS, Batch
from spacy_lfis.batch.pools import LocalProcesses, WorkerDied, in_order
from spacy_lfis.batch.run import Job, run
from spacy_lfis.batch.settings import Settings, SetupError
from spacy_lfis.batch.worker import Result
from spacy_lfis.formats.reading.records import ReadOptions, Record
from spacy_lfis.formats.reading.sources import Source
from spacy_lfis.formats.writing import Output

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")

BATCHES = 6


def write_input(path, batches):
    """Padded, so that a hundred documents fill a batch."""
    texts = (f"{n} foxes dug it.".ljust(BATCH_CHARS // 100) for n in range(batches * 100))
    lines = [json.dumps({"text": text}) for text in texts]
    lines[3] = "broken"
    path.write_text("\n".join(lines))
    return path


def job_for(source, path, format="jsonl"):
    return Job([Source(source)], ReadOptions(), Settings(size="fast"), Output(format), path)


def finish(job):
    return list(run(job, print))


def stop_after(job, batches):
    with closing(run(job, print)) as steps:
        for _ in range(batches):
            next(steps)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_input(tmp_path_factory.mktemp("input") / "in.jsonl", BATCHES)


@pytest.fixture(scope="module")
def unbroken(source):
    finish(job_for(source, source.with_name("out.jsonl")))
    return source.with_name("out.jsonl").read_bytes()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def start(source, out):
    started = []

    def start(*options, **popen):
        command = [sys.executable, "-m", "spacy_lfis", "annotate", source, "-o", out, *options]
        command += ["--size", "fast"]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **popen))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def wait_for_first_batch(process, out):
    journal = out.with_name(out.name + ".journal")
    while not journal.exists() or journal.read_bytes().count(b"\n") < 2:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def messages(process):
    """Ends only when the workers, which share the pipe, have gone too."""
    return process.communicate(timeout=300)[1]


def children(process):
    return pytest.importorskip("psutil").Process(process.pid).children()


def test_resume_after_a_kill(start, source, out, unbroken):
    process = start("--processes", "2")
    wait_for_first_batch(process, out)
    process.kill()
    messages(process)
    assert not out.exists()
    process = start("--resume")
    said = messages(process)
    assert process.returncode == 1
    assert "in.jsonl:4: broken JSON" in said and "by the earlier run" in said
    assert out.read_bytes() == unbroken
    assert list(out.parent.iterdir()) == [out]


def test_resume_after_a_failed_write(start, source, out, unbroken):
    import resource

    room = len(unbroken) * 3 // 4
    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    said = messages(process)
    assert process.returncode == 1
    assert "--resume" in said and "Traceback" not in said
    assert not out.exists()
    assert finish(replace(job_for(source, out), resume=True))[2].resumed
    assert out.read_bytes() == unbroken


def test_a_short_write_to_unbuffered_standard_output_is_an_error(small, out):
    import resource

    with out.open("wb") as file:
        done = subprocess.run(
            [sys.executable, "-u", "-B", "-m", "spacy_lfis", "annotate", small],
            stdout=file,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_a_dead_local_worker_is_replaced(start, out, unbroken):
    process = start("--processes", "2")
    wait_for_first_batch(process, out)
    max(children(process), key=lambda child: child.memory_info().rss).kill()
    assert ", 1 failed" in messages(process)
    assert out.read_bytes() == unbroken


def test_a_dask_worker_killed_mid_run(start, out, unbroken, tmp_path):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        host="127.0.0.1",
        processes=True,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    )
    with cluster, distributed.Client(cluster) as client:
        pids = client.run(os.getpid)
        process = start("--scheduler", cluster.scheduler_address)
        wait_for_first_batch(process, out)
        busy = max(client.processing().items(), key=lambda item: len(item[1]))
        assert busy[1]
        os.kill(pids[busy[0]], signal.SIGKILL)
        assert ", 1 failed" in messages(process)
    assert out.read_bytes() == unbroken


def ids_unless_deadly(records):
    if any(record.text == "deadly" for _, record in records):
        os._exit(1)
    return Result("".join(record.id for _, record in records).encode(), ())


def test_a_worker_killed_while_it_answers(monkeypatch):
    monkeypatch.setattr("spacy_lfis.batch.pools._uses_torch", lambda: False)
    with closing(LocalProcesses(lambda _: Result(b"x" * 10**7, ()), 1)) as pool:
        future = pool.submit([])
        ((pipe, worker),) = pool._workers.items()
        assert pipe.poll(60)
        worker.kill()
        with pytest.raises(WorkerDied):
            pool.result(future)
        assert len(pool.result(pool.submit([])).data) == 10**7


def test_a_document_that_kills_every_worker_is_named(monkeypatch):
    monkeypatch.setattr("spacy_lfis.batch.pools._uses_torch", lambda: False)
    records = [(n, Record(c, "deadly" * (c == "d"), "in", n)) for n, c in enumerate("abcdefgh", 1)]
    with closing(LocalProcesses(ids_unless_deadly, 2)) as pool:
        results = [r for _, r in in_order(pool, [Batch(records[n : n + 2]) for n in (0, 2, 4, 6)])]
    assert b"".join(result.data for result in results) == b"abcefgh"
    assert [failure.where for result in results for failure in result.failures] == ["in:4"]


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_lfis.batch.batches.BATCH_ITEMS", 2)
    path = tmp_path / "in.jsonl"
    path.write_text("".join(json.dumps({"text": f"{n} foxes left."}) + "\n" for n in range(7)))
    return path


@pytest.mark.parametrize(
    "format", "text jsonl csv parquet prolog fol tptp html spacy conllu webanno".split()
)
def test_every_format_resumes_past_a_torn_write(small, out, format):
    if format == "parquet":
        pytest.importorskip("pyarrow")
    job = job_for(small, out, format)
    finish(job)
    expected = out.read_bytes()
    stop_after(job, 2)
    assert out.read_bytes() == expected
    for name in ("out.jsonl.partial", "out.jsonl.journal"):
        with out.with_name(name).open("ab") as file:
            file.write(b'{"torn')
    steps = finish(replace(job, resume=True))
    assert [step.resumed for step in steps] == [True, True, False, False]
    assert out.read_bytes() == expected


def test_resume_redoes_what_has_changed(small, out):
    job = job_for(small, out)
    stop_after(job, 3)
    small.write_text(small.read_text().replace("2 foxes", "2 geese"))
    assert [step.resumed for step in finish(replace(job, resume=True))][:2] == [True, False]
    expected = out.read_bytes()
    assert b"2 geese" in expected and b"2 foxes" not in expected

    stop_after(job, 3)
    partial = out.with_name("out.jsonl.partial")
    partial.write_bytes(partial.read_bytes().replace(b"5 foxes", b"\0" * 7))
    finish(replace(job, resume=True))
    assert out.read_bytes() == expected


def test_resume_refuses_other_settings_and_keeps_the_work(small, out):
    job = job_for(small, out)
    stop_after(job, 1)
    with pytest.raises(SetupError, match="--format jsonl"):
        finish(replace(job, output=Output("csv"), resume=True))
    assert finish(replace(job, resume=True))[0].resumed


def test_two_runs_cannot_share_an_output(small, out):
    with closing(run(job_for(small, out), print)) as first:
        next(first)
        with pytest.raises(SetupError, match="another run"):
            finish(job_for(small, out))


def test_resume_speaks_of_options_and_columns(small, out):
    job = job_for(small, out, "csv")
    stop_after(job, 1)
    with pytest.raises(SetupError, match=r"\(no --speakers\)"):
        finish(replace(job, settings=Settings(speakers=True, size="fast"), resume=True))
    small.write_text(small.read_text().replace('{"text', '{"year": 1, "text'))
    with pytest.raises(SetupError, match="other columns were none and are now 'year'"):
        finish(replace(job, resume=True))


def test_resume_refuses_a_changed_model_or_release(small, out, nlp, tmp_path):
    nlp.to_disk(tmp_path / "model")
    job = replace(job_for(small, out), settings=Settings(str(tmp_path / "model")), resume=True)
    stop_after(job, 1)
    config = tmp_path / "model" / "config.cfg"
    config.write_text(config.read_text().replace('"nissim"', '"gum"'))
    with pytest.raises(SetupError, match="contents of --model"):
        finish(job)
    journal = out.with_name("out.jsonl.journal")
    journal.write_text('{"format_version": 1, "settings": {"release": "0.2.0"}}\n')
    with pytest.raises(SetupError, match="another release") as refusal:
        finish(job)
    assert "journal" not in str(refusal.value)
