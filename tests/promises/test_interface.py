"""What programs written for a release use. Take from these lists only with an upgrade step."""

import inspect
import subprocess
import sys
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

import pytest
import spacy
import typer
from spacy.tokens import Doc, Span
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.cli import app

SIGNATURES = {
    "Axiom": "head, body, definition",
    "Entity": "name, variable, determiner=None, number=None, start_char=0, end_char=0, head_char=0",
    "Event": "name, variable, subject, object=None, indirect_object=None, complement=None, "
    "obliques=(), negated=False, modal=None, tense=None, voice='active', asserted=True, "
    "mood='statement', start_char=0, end_char=0, predicatives=()",
    "LogicalForm": "predicates, events=(), entities=(), alternatives=(), denied=(), text='', "
    "start_char=0",
    "Predicate": "name, pos, args, start_char=0, end_char=0, rule='', oblique_count=0, "
    "head_char=0, sense=None, sense_number=None",
    "Status": "label, subtype, confidence, antecedent, chain, reason, np_type, determiner, role, "
    "antecedents=()",
    "ask": "docs, question",
    "dialogue": "nlp, turns",
    "entails": "premises, hypothesis",
    "from_json": "data",
    "from_senseval": "text",
    "gloss_axioms": "nlp, words",
    "load": "config=None",
    "mention_table": "docs, *, spans_key='information_status'",
    "predicate_table": "docs",
    "read": "path",
    "status_table": "docs, *, spans_key='information_status'",
    "to_fol": "form, *, details=False",
    "to_html": "docs, *, spans_key='information_status'",
    "to_json": "form",
    "to_prolog": "docs, *, hypernyms=False, axioms=()",
    "to_tptp": "premises, hypothesis=None",
    "to_xwn": "form",
}
SETTINGS = {
    "logical_form": {"multiwords": True, "senses": False},
    "information_status": {
        "method": "model",
        "scheme": "nissim",
        "spans_key": "information_status",
        "mentions_key": None,
    },
}
ENTRY_POINTS = {
    "console_scripts": "spacy-lfis",
    "spacy_factories": "lfis_parser logical_form information_status",
    "spacy_displacy_colors": "information_status",
    "spacy_architectures": "spacy_lfis.InformationStatus.v1",
    "spacy_readers": "spacy_lfis.LabelledCorpus.v1",
    "spacy_scorers": "spacy_lfis.information_status_scorer.v1 spacy_lfis.logical_form_scorer.v1",
}
OPTIONS = {
    ("cli", "annotate"): "inputs -o --output --format --table --input-format --encoding "
    "--text-column --id-column --speakers --max-chars --model --senses --scheme --processes "
    "--scheduler --resume",
    ("cli", "correct"): "annotated edits -o --output --format",
    ("cli", "score"): "system gold --json --errors",
    ("cli", "gloss"): "words --all --pos --format --senses --model --wordnet",
    ("cli", "evaluate"): "tasks --model --split -o --output --labelled --scheme",
    ("cli", "tune"): "annotated -o --output",
}
CHOICES = {
    ("annotate", "--format"): "text jsonl csv tsv parquet prolog fol html spacy",
    ("annotate", "--table"): "mentions predicates statuses",
    ("annotate", "--input-format"): "text jsonl csv tsv conllu spacy",
    ("annotate", "--scheme"): "nissim gum",
    ("gloss", "--pos"): "n v a r",
    ("gloss", "--format"): "text xwn jsonl",
    ("evaluate", "--"): "forms propbank status senses xwn",
    ("evaluate", "--split"): "dev eval",
    ("evaluate", "--scheme"): "gum nissim",
}
COLUMNS = {
    "mention_table": "document sentence turn speaker start_char end_char text head np_type "
    "determiner length grammatical_role governing_verb logical_role variable status subtype "
    "confidence antecedent antecedent_start_char antecedent_end_char chain distance reason",
    "predicate_table": "document sentence turn speaker start_char end_char text predicate name pos "
    "args rule sense subject object indirect_object complement negated modal tense voice asserted",
    "status_table": "document sentences words mentions old mediated new old_share mediated_share "
    "new_share",
}


def shape(function):
    parameters = inspect.signature(function).parameters.values()
    return [(one.name, one.kind, one.default) for one in parameters]


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_name_takes_the_same_arguments(name):
    assert name in spacy_lfis.__all__
    then, now = shape(eval(f"lambda {SIGNATURES[name]}: 0")), shape(getattr(spacy_lfis, name))
    assert now[: len(then)] == then
    assert all(default is not inspect.Parameter.empty for *_, default in now[len(then) :])


@pytest.mark.parametrize("component", SETTINGS)
def test_settings_keep_their_defaults(component):
    nlp = spacy.blank("en")
    nlp.add_pipe(component)
    assert nlp.get_pipe_config(component).items() >= SETTINGS[component].items()


def test_extensions():
    assert Span.has_extension("logical_form") and Span.has_extension("status")
    assert Doc.has_extension("logical_forms")


@pytest.mark.parametrize(
    ("component", "setting"),
    [
        ("logical_form", "senses"),
        ("logical_form", "multiwords"),
        ("logical_form", "repairs"),
        ("information_status", "method"),
        ("information_status", "scheme"),
        ("information_status", "no_such_setting"),
    ],
)
def test_a_bad_setting_fails_at_add_pipe(component, setting):
    with pytest.raises(ValueError, match=setting):
        spacy.blank("en").add_pipe(component, config={setting: "nonsense"})


@pytest.mark.parametrize("group", ENTRY_POINTS)
def test_entry_points(group):
    for name in ENTRY_POINTS[group].split():
        assert entry_points(group=group)[name].load()


@pytest.mark.parametrize(("module", "command"), OPTIONS)
def test_options(module, command):
    commands = typer.main.get_command(import_module(f"spacy_lfis.{module}").app).commands
    promised = OPTIONS[module, command].split()
    found = [name for parameter in commands[command].params for name in parameter.opts]
    assert set(found) >= set(promised)
    arguments = [name for name in promised if name[0] != "-"]
    assert [name for name in found if name[0] != "-"] == arguments


@pytest.mark.parametrize(("command", "option"), CHOICES)
def test_choices(command, option):
    """The refusal of another value lists them."""
    result = CliRunner().invoke(app, [command, option, "nonsense"])
    assert result.exit_code == 2
    assert all(f"'{choice}'" in result.output for choice in CHOICES[command, option].split())


@pytest.mark.parametrize(
    ("module", "step"),
    [("", "annotate"), ("", "tune")],
)
def test_modules_run_as_commands(module, step):
    command = [sys.executable, "-m", f"spacy_lfis{module}", step, "--help"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert result.returncode == 0, result.stderr
    assert step in result.stdout


@pytest.mark.parametrize("table", COLUMNS)
def test_columns_keep_their_places(table):
    promised = COLUMNS[table].split()
    assert list(getattr(spacy_lfis, table)([]).columns)[: len(promised)] == promised
