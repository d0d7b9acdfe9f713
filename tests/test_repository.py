"""The checkout as a newcomer meets it: its folders, its manual and its Makefile."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_lfis

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("recipes/*.md"),
    *ROOT.glob("docs/**/*.md"),
    *ROOT.glob("corpora/**/*.md"),
]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_no_folder_has_twenty_files():
    for top in ("spacy_lfis", "recipes", "tests", "docs", "corpora"):
        for folder in (ROOT / top).glob("**/"):
            if folder.name != "__pycache__":
                assert sum(path.is_file() for path in folder.iterdir()) < 20, folder


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([^:#) ]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_the_readme_lists_every_page():
    pages = (page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md"))
    assert not [page for page in pages if f"]({page})" not in README]


def test_the_readme_shows_the_real_output(own, monkeypatch, capsys):
    monkeypatch.setattr(spacy_lfis, "load", lambda: own)
    exec("".join(re.findall(r"(?s)```python\n(.*?)```", README)), {})
    assert capsys.readouterr().out == "".join(re.findall(r"(?s)```text\n(.*?)```", README))


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs" / "reference" / "api.md").read_text("utf-8")
    assert not [name for name in spacy_lfis.__all__ if not re.search(rf"`{name}[`(]", page)]


def test_citations_name_this_release():
    assert f"version: {spacy_lfis.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"version {spacy_lfis.__version__}." in README


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_starts_anew_with_another_python(tmp_path):
    for name in ("Makefile", "setup.cfg"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").mkdir()

    def make(flag, pretence="pass"):
        (tmp_path / "python.py").write_text(f"import sys; {pretence}; exec(sys.argv[2])")
        command = ["make", flag, "demo", f"PYTHON={sys.executable} python.py"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    first = make("--dry-run").stdout
    assert "venv --clear" in first and "install_model" not in first
    make("--touch")
    assert "venv --clear" not in make("--dry-run").stdout
    assert "venv --clear" in make("--dry-run", "sys.version = '3.99'").stdout
    assert "not Python 3.11 or later" in make("--dry-run", "sys.version_info = (3, 9)").stderr
