import gzip
from pathlib import Path

from typer.testing import CliRunner

from recipes.lexicon.__main__ import app
from recipes.lexicon.words import build_collocations
from spacy_lfis import lexicon


def test_the_shipped_collocations_are_what_the_recipe_builds(wordnet, tmp_path):
    shipped = Path(lexicon.__file__).parent / "data" / "verb_collocations.txt.gz"
    build_collocations(wordnet, tmp_path / "verbs.gz", "v")
    built = (tmp_path / "verbs.gz").read_bytes()
    assert gzip.decompress(built) == gzip.decompress(shipped.read_bytes())


def test_an_existing_table_is_kept(tmp_path):
    (tmp_path / "relations.txt.gz").write_text("mine")
    result = CliRunner().invoke(app, [str(tmp_path)])
    assert (result.exit_code, "--force" in result.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
