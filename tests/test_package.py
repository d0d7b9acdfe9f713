"""Both components together, as a program that never imports the package meets them."""

import subprocess
import sys

import pytest

import spacy_lfis

SUMMARY = """
def summary(doc):
    mentions = doc.spans["information_status"]
    return [str(form) for form in doc._.logical_forms], [(np.text, np.label_) for np in mentions]
"""
FOX = (["fox:n_(x1) dig:v_(e1, x1, x2) den:n_(x2)"], [("A fox", "new"), ("a den", "new")])


def run(script, folder):
    (folder / "script.py").write_text(SUMMARY + script)
    result = subprocess.run(
        [sys.executable, "script.py"], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_a_saved_pipeline_loads_through_entry_points(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    script = "import spacy\nprint(summary(spacy.load('saved')('A fox dug a den.')))"
    assert run(script, tmp_path) == str(FOX)


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_two_processes(start_method, tmp_path):
    script = f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("{start_method}")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("logical_form")
    nlp.add_pipe("information_status")
    print([summary(doc) for doc in nlp.pipe(["A fox dug a den."] * 6, n_process=2, batch_size=2)])
"""
    assert run(script, tmp_path) == str([FOX] * 6)


def test_other_pipelines_pay_for_nothing_heavy(tmp_path):
    script = """
import spacy, sys
spacy.blank("en")
heavy = ("pandas", "dask", "nltk", "sklearn", "spacy_lfis.logic.convert", "spacy_lfis.lexicon")
print("spacy_lfis.logic.component" in sys.modules, [name for name in heavy if name in sys.modules])
"""
    assert run(script, tmp_path) == "True []"


@pytest.mark.parametrize("name", spacy_lfis.__all__)
def test_public_name(name):
    assert getattr(spacy_lfis, name).__name__ == name
