"""Both components together, as a program that never imports the package meets them."""

import os
import subprocess
import sys

import pytest
from spacy.cli.package import package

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


@pytest.mark.parametrize("pipeline", ["nlp", "steady"])
def test_spacy_package_carries_the_datas_notices(pipeline, request, tmp_path):
    request.getfixturevalue(pipeline).to_disk(tmp_path / "saved")
    package(tmp_path / "saved", tmp_path, name="mine", create_sdist=False)
    files = [path for path in tmp_path.glob("en_mine*/en_mine/*/*/*") if path.name.isupper()]
    notices = "".join(path.read_text("utf-8") for path in files)
    assert "GUM" in notices and "Princeton" in notices and "Apache License" in notices


def test_output_is_utf8_whatever_the_code_page(tmp_path):
    for name, status in (("first.csv", "old"), ("second.csv", "new")):
        table = f"document,start_char,end_char,text,status\nd,0,4,Łódź,{status}\n"
        (tmp_path / name).write_text(table, "utf-8")
    command = [sys.executable, "-m", "spacy_lfis", "agree", "first.csv", "second.csv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert "'Łódź' at 0, status: old | new" in result.stdout.decode(), result.stderr
