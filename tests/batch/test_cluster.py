"""A real Dask cluster on loopback, whose one worker is made wrong in one way after another."""

import json
import sys
from contextlib import contextmanager

import distributed
import pytest

from spacy_lfis.batch.run import Job, run
from spacy_lfis.batch.settings import Settings, SetupError
from spacy_lfis.formats.reading.records import ReadOptions
from spacy_lfis.formats.reading.sources import Source
from spacy_lfis.formats.writing import Output

FINGERPRINT = "spacy_lfis.batch.fingerprint"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = distributed.LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        processes=True,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("dask"),
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def model(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def annotate(client, model, tmp_path):
    source, out = tmp_path / "in.txt", tmp_path / "out.jsonl"
    source.write_text("I sold my bike.")

    def annotate(name=str(model), tell=print):
        parts = [Source(source)], ReadOptions(), Settings(name), Output("jsonl"), out
        list(run(Job(*parts, scheduler=client.scheduler.address), tell))
        return {m["text"]: m["status"] for m in json.loads(out.read_text())["mentions"]}["my bike"]

    return annotate


@contextmanager
def on_worker(client, change, undo):
    """Gives the worker's address."""
    (address,) = client.run(exec, f"import os, sys, spacy_lfis, {FINGERPRINT}; {change}", {})
    try:
        yield address
    finally:
        client.run(exec, f"import os, sys, spacy_lfis; {undo}", {})


def test_a_worker_without_the_package_is_named(client, annotate):
    hide = f"sys.kept = sys.modules['{FINGERPRINT}']; sys.modules['{FINGERPRINT}'] = None"
    with on_worker(client, hide, f"sys.modules['{FINGERPRINT}'] = sys.kept") as address:
        with pytest.raises(SetupError, match=f"{address} lacks this release"):
            annotate()
        assert list(client.nthreads()) == [address]


def test_a_worker_with_another_release_is_refused(client, annotate):
    forget = f"; {FINGERPRINT}._release.cache_clear()"
    change, undo = "spacy_lfis.__version__ += '1'", "spacy_lfis.__version__ = %r"
    with (
        on_worker(client, change + forget, undo % sys.modules["spacy_lfis"].__version__ + forget),
        pytest.raises(SetupError, match="has another release"),
    ):
        annotate()


def test_a_worker_without_the_model_is_refused(annotate, model, monkeypatch):
    monkeypatch.chdir(model.parent)
    with pytest.raises(SetupError, match=f"lacks --model {model.name}"):
        annotate(model.name)


def test_a_paused_worker_is_reported_and_waited_for(client, annotate):
    def pause_at(share):
        client.run(
            lambda dask_worker: setattr(dask_worker.memory_manager, "memory_pause_fraction", share)
        )

    def tell(message):
        said.append(message)
        pause_at(0.8)

    said = []
    pause_at(1e-9)
    while {w["status"] for w in client.scheduler_info()["workers"].values()} != {"paused"}:
        pass
    assert annotate(tell=tell)
    assert "paused by its memory limit" in said[0]


def test_a_replaced_model_is_loaded_again(annotate, model):
    assert annotate() == "mediated"
    config = model / "config.cfg"
    config.write_text(config.read_text().replace('"nissim"', '"gum"'))
    assert annotate() == "new"
