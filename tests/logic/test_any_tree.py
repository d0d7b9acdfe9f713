"""Every tree gives a well-formed form, however little sense it makes."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.formats.documents.conllu import read_documents, to_doc
from spacy_lfis.syntax.tags import PENN_TAGS
from tests.trees import BLANK, COMPONENT
from tests.wellformed import problems

SINGLE_WORDS = BLANK.create_pipe("logical_form", config={"multiwords": False})
REPAIRING = BLANK.create_pipe("logical_form", config={"repairs": True})

CLEARNLP = """acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
    csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod
    oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp""".split()
UNIVERSAL = """acl acl:relcl advcl advmod amod appos aux aux:pass case cc ccomp compound conj cop
    compound:prt csubj det expl fixed flat iobj mark nmod nmod:poss nsubj nsubj:outer nsubj:pass
    nummod obj obl obl:agent orphan parataxis punct vocative xcomp""".split()
# Words and phrases that set off rewrites, with the tags that they usually have.
PHRASES = [
    phrase.split()
    for phrase in """the/DT|no/DT one/NN|that/WDT|that/IN|who/WP|whose/WP$|what/WP|where/WRB|it/PRP
    |there/EX|and/CC|or/CC|but/CC|nor/CC|so/RB|not/RB|n’t/RB|’s/POS|’s/VBZ|’m/NN|'s/POS|to/TO|for/IN
    |by/IN|if/IN|as/RB well/RB as/IN|as/IN soon/RB as/IN|out/IN of/IN|in/IN order/NN to/TO|up/RP
    |at/IN least/JJS|such/JJ as/IN|even/RB if/IN|have/VBP to/TO|going/VBG to/TO|is/VBZ|said/VBD
    |make/VB sure/JJ|take/VB place/NN|give/VB|seen/VBN|using/VBG|want/VBP|dog/NN|dogs/NNS|plan/NN
    |composer/NN Ann/NNP|New/NNP York/NNP|high/JJ school/NN|point/NN of/IN view/NN|easy/JJ|$/$
    |two/CD hundred/CD|today/NN|x/NN -/HYPH ray/NN|,/,|./.|?/.|(/-LRB-|)/-RRB-|"/''|food.[2/NN
    |please/UH|which/WDT|ferry/NN|skating/NN|following/VBG|left/VBN|until/IN|of/IN|why/WRB""".split(
        "|"
    )
]


def build(rng, labels):
    """A random tree over random words. One tag in five is wrong."""
    items = [
        item.rpartition("/") for _ in range(rng.randint(1, 10)) for item in rng.choice(PHRASES)
    ]
    if rng.random() < 0.1:
        items.insert(rng.randrange(len(items)), ("\n", "", "_SP"))
    order = rng.sample(range(len(items)), len(items))
    heads = {order[0]: order[0]}
    for count, word in enumerate(order[1:], start=1):
        nearest = min(order[:count], key=lambda other: abs(other - word))
        heads[word] = rng.choice([nearest, rng.choice(order[:count])])
    labels = [*rng.sample(labels, 12), "conj", "cc"]
    return Doc(
        BLANK.vocab,
        words=[word for word, _, _ in items],
        spaces=[rng.random() < 0.6 for _ in items],
        tags=[tag if rng.random() < 0.8 else rng.choice(sorted(PENN_TAGS)) for _, _, tag in items],
        heads=[heads[i] for i in range(len(items))],
        deps=["ROOT" if heads[i] == i else rng.choice(labels) for i in range(len(items))],
    )


def assert_well_formed(doc):
    forms = doc._.logical_forms
    assert len(forms) == len(list(doc.sents))
    for form in forms:
        assert problems(form) == [], form.text
        for variable in {arg for predicate in form.predicates for arg in predicate.args}:
            assert (form.text_of(variable) or "") in form.text


@settings(max_examples=1500)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([CLEARNLP, UNIVERSAL]),
    st.sampled_from([COMPONENT, SINGLE_WORDS, REPAIRING]),
)
def test_random_tree(rng, labels, component):
    assert_well_formed(component(build(rng, labels)))


@settings(max_examples=150)
@given(st.text(max_size=60))
@example("!!!")
@example(" \n ")
@example("BREAKING: Mayor Quits, Council Stunned")
def test_any_text(parser, text):
    assert_well_formed(COMPONENT(parser(text)))


@pytest.mark.parametrize(
    ("label", "tag"),
    [("conj", "NN"), ("appos", "NN"), ("compound", "NN"), ("conj", "VBD"), ("xcomp", "VB")],
)
def test_a_tree_2000_deep(label, tag):
    size = 2000
    doc = Doc(
        BLANK.vocab,
        words=["zorb"] * size,
        tags=[tag] * size,
        heads=[max(i - 1, 0) for i in range(size)],
        deps=["ROOT"] + [label] * (size - 1),
    )
    (form,) = REPAIRING(doc)._.logical_forms
    assert problems(form) == []
    assert len(form.predicates) == size


def test_a_parsed_list_of_2000_nouns(parser):
    doc = COMPONENT(parser("We sell " + "apples, pears, " * 1000 + "and plums."))
    assert [problems(form) for form in doc._.logical_forms if problems(form)] == []
    assert sum(p.pos == "n" for form in doc._.logical_forms for p in form.predicates) == 2001


@pytest.mark.skipif(corpus_folder("gum") is None, reason=f"needs GUM: {HOW_TO_GET}")
def test_documents_from_all_over_gum(parser):
    files = sorted((corpus_folder("gum") / "dep").glob("*.conllu"))[::10]
    assert files
    for path in files:
        for gold in (to_doc(one.sentences, parser.vocab) for one in read_documents(path)):
            for doc in (gold, parser(gold.text)):
                for form in COMPONENT(doc)._.logical_forms:
                    assert problems(form) == [], form.text
