import pytest
from hypothesis import given
from hypothesis import strategies as st

from regwatch.law.document import Role
from regwatch.law.readers.sentences import split_sentences
from regwatch.law.text import fingerprint, normalise
from tests.readers.invented import annex, article, formex, lines, provision


@pytest.mark.parametrize(
    "sentences",
    [
        ["Lamps are listed in Annex I.", "Member States may add others."],
        ["Lamps are listed in Part B.", "Keepers may add others."],
        [
            "It applies under Article 5(2).",
            "Keepers sign under Article 3.",
            "‘Lamp’ has its plain sense.",
        ],
        ["See Order No. IV made by J. Smith, e.g. The Lamp Order, at St. Abbs."],
        ["It covers oil, gas etc.", "The keeper decides."],
        ["See S.I. 2031/9 and 2.5 % of it."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@given(
    st.lists(st.sampled_from(["Annex", "I.", "No.", "The", "lamp.", "‘A", "5.", "x"]), min_size=1)
)
def test_splitting_loses_nothing(words):
    assert " ".join(split_sentences(" ".join(words))) == " ".join(words)


def test_an_item_is_read_with_every_lead_in_and_closing_above_it():
    found = lines(
        "1. Keepers shall:",
        "(a) light:",
        "(i) the lamp, or",
        "(ii) the torch,",
        "at dusk; and",
        "(b) sleep.",
    )
    assert [(s.citation, s.text) for s in found.statements] == [
        ("Article 1(1)(a)(i)", "Keepers shall: light: the lamp, or at dusk; and"),
        ("Article 1(1)(a)(ii)", "Keepers shall: light: the torch, at dusk; and"),
        ("Article 1(1)(b)", "Keepers shall: sleep."),
    ]
    assert [p.conjunction for p in found.parts if p.role is Role.LEAD_IN] == ["and", "or"]


def test_only_the_last_sentence_before_a_list_leads_in():
    found = lines(
        "Lamps burn. Keepers shall:", "— trim them. Wicks are free.", "— sleep.", "Ships pass."
    )
    assert [s.text for s in found.statements] == [
        "Lamps burn.",
        "Keepers shall: trim them.",
        "Wicks are free.",
        "Keepers shall: sleep.",
        "Ships pass.",
    ]


def test_the_conjunction_belongs_to_the_list():
    old = lines("Use:", "(a) oil; or", "(b) gas.")
    new = lines("Use:", "(a) oil;", "(b) gas;", "or", "(c) wax.")
    assert [s.words for s in new.statements] == ["oil", "gas", "wax"]
    assert [s.fingerprint for s in old.statements] == [s.fingerprint for s in new.statements[:2]]
    assert old.parts[0].conjunction == new.parts[0].conjunction == "or"
    assert new.text == "Use:\n(a) oil;\n(b) gas; or\n(c) wax."


def test_a_mixed_list_keeps_each_conjunction():
    found = lines("Use:", "(a) oil; and", "(b) gas; or", "(c) wax; or", "(d) tar.")
    assert found.parts[0].conjunction == "and or or"


def test_the_conjunction_after_a_sub_list_joins_the_list_above():
    found = lines("Use:", "(a) oil from:", "(i) seeds, and", "(ii) nuts; or", "(b) gas.")
    assert [p.conjunction for p in found.parts if p.role is Role.LEAD_IN] == ["or", "and"]


@pytest.mark.parametrize(
    ("paragraphs", "citations"),
    [
        (["Use:", "(h) oil;", "(i) gas;", "(j) wax."], ["(h)", "(i)", "(j)"]),
        (
            ["Use:", "(h) oil of:", "(i) nuts;", "(ii) seeds;", "(i) gas."],
            ["(h)(i)", "(h)(ii)", "(i)"],
        ),
        (["Use:", "(f) oil;", "(i) gas."], ["(f)", "(i)"]),
        (
            ["1. Use:", "(a) oil;", "(aa) gas.", "Wax is banned.", "1a. Ships pass."],
            ["(1)(a)", "(1)(aa)", "(1)", "(1a)"],
        ),
        (["Use:", "(a) oil.", "It must be clean.", "(b) gas."], ["(a)", "(a)", "(b)"]),
    ],
)
def test_numbers_nest_as_a_lawyer_reads_them(paragraphs, citations):
    assert [
        s.citation.removeprefix("Article 1") for s in lines(*paragraphs).statements
    ] == citations


def test_an_annex_is_cited_by_part_and_point():
    part = (
        "<GR.SEQ><TITLE><TI><P>PART A</P></TI></TITLE><P>2. Fuel.</P><P>2.1. Use:</P>"
        "<P>(a) oil.</P></GR.SEQ>"
    )
    found = provision(formex(article(1, "Lamps burn."), annex("ANNEX I", part)), "annex-i")
    assert found.statements[-1].citation == "Annex I, Part A, point 2.1(a)"


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("‘lamp’ means a light.", ("lamp",)),
        (
            "‘keeper’s house’ or ‘lodge’, in relation to a tower, means a hut.",
            ("keeper’s house", "lodge"),
        ),
        ("'lamp' shall mean a light.", ("lamp",)),
        ("The word ‘lamp’ shall be painted on it.", ()),
    ],
)
def test_a_definition_names_its_terms(words, terms):
    assert lines(words).statements[0].defines == terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the keeper’s “lamp”", 'the keeper\'s " lamp "'),
        ("EUR 10\xa0000  or more", "EUR 10000 or more"),
        ("Article 5 (2) , first", "Article 5(2), first"),
        ("GENERAL RULES", "General rules"),
        ("2031–2032 co\xadoperation", "2031-2032 cooperation"),
        ("lamps . . . burn", "lamps burn"),
        ("cafe\u0301", "café"),
    ],
)
def test_typography_is_no_change(one, other):
    assert normalise(one) == normalise(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1,5", "15"),
        ("28", "2.8"),
        ("-5", "5"),
        ("≤ 5", "< 5"),
        ("1 5", "15"),
        ("5 MW", "5 mW"),
        ("a, b", "a b"),
        ("m²", "m³"),
    ],
)
def test_digits_signs_and_marks_are_changes(one, other):
    assert normalise(one) != normalise(other)


def test_fingerprints_do_not_drift():
    assert fingerprint("A keeper’s lamp must burn.") == "443f5ebd65c279ec332c4899"
