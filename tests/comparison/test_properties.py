from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from regwatch.law import compare
from regwatch.law.comparison import follow
from regwatch.law.comparison.signals import signals
from regwatch.law.comparison.words import is_minor, redline
from regwatch.law.text import normalise
from tests.comparison.acts import act, changes, section

WORDS = ["keeper", "vet", "must", "may", "not", "feed", "tag", "the", "lion", "30", "2.8", "days"]
PIECES = [
    *WORDS,
    " ",
    "  ",
    "\u00a0",
    ",",
    ".",
    "’",
    "'",
    "-",
    "(a)",
    "000",
    "£",
    "%",
    "Article ",
    "May",
]
legal = st.lists(st.sampled_from(PIECES + [f"{word} " for word in PIECES]), max_size=25).map(
    "".join
)
texts = legal | st.text(max_size=40)
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)
sentences = st.lists(phrases.map("A {}.".format), min_size=1, max_size=2).map(" ".join)
lists = st.tuples(
    phrases.map("The {}—".format), st.lists(phrases.map("{};".format), min_size=1, max_size=3)
)
subsections = sentences | lists


@st.composite
def versions(draw):
    """Two acts drawn from one small stock, so that text repeats, moves and nearly matches."""
    stock = st.sampled_from(draw(st.lists(subsections, min_size=2, max_size=6)))
    outline = st.lists(st.lists(stock, min_size=1, max_size=4), min_size=1, max_size=4)
    return [act(*(section(n, *body) for n, body in enumerate(draw(outline), 1))) for _ in "ab"]


@given(texts, texts)
@settings(max_examples=400)
def test_a_redline_rebuilds_both_texts_exactly(old, new):
    spans = redline(old, new)
    assert "".join(span.old for span in spans) == old
    assert "".join(span.new for span in spans) == new


@given(phrases, phrases)
def test_a_redline_marks_whole_words_and_no_change_of_words_is_minor(old, new):
    spans = redline(old, new)
    assert [word for span in spans for word in span.old.split()] == old.split()
    assert [word for span in spans for word in span.new.split()] == new.split()
    assert is_minor(old, new) == (old == new)


@given(texts, texts)
@settings(max_examples=400)
def test_a_signal_quotes_words_that_are_there(old, new):
    for signal in signals(old, new):
        assert signal.old in " ".join(old.split()) and signal.new in " ".join(new.split())


@given(versions())
@settings(max_examples=150)
def test_any_difference_in_the_text_surfaces_and_nothing_else_does(pair):
    before, after = ({p.id: normalise(p.text) for p in version.provisions} for version in pair)
    provisions = compare(*pair).provisions
    reported = {id for p in provisions for id in (p.id, p.old_id)} - {""}
    assert reported == {id for id in before | after if before.get(id) != after.get(id)}
    assert all(provision.changes for provision in provisions)


@given(versions())
@settings(max_examples=150)
def test_the_changes_turn_the_old_words_into_the_new(pair):
    def words(statements):
        return Counter(w.strip(";.") for s in statements if s for w in s.printed.split())

    old, new = (words(part for p in version.provisions for part in p.parts) for version in pair)
    found = [change for change in changes(*pair) if not change.moved_to]
    assert old + words(c.new for c in found) == new + words(c.old for c in found)


@given(versions())
def test_a_statement_is_followed_unless_it_was_removed(pair):
    removed = sum(change.kind == "removed" for change in changes(*pair))
    assert len(follow(*pair)) + removed == sum(len(p.parts) for p in pair[0].provisions)


@given(
    st.lists(st.lists(subsections, min_size=1, max_size=3), min_size=1, max_size=5),
    st.integers(1, 3),
)
def test_renumbering_adds_and_removes_nothing(outline, step):
    old, new = (
        act(*(section(n, *body) for n, body in enumerate(outline, first)))
        for first in (1, 1 + step)
    )
    assert {change.kind for change in changes(old, new)} == {"moved"}
