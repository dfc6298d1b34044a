"""How a statement changed. Each signal is tied to words that the redline marks."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from regwatch.law.changes import Signal
from regwatch.law.comparison.mentions import Mention, days, force, mentions, moment, quantity
from regwatch.law.comparison.words import Hunk, is_minor, tokens


class Scale(NamedTuple):
    name: str
    measure: Callable[[str], float | None] = lambda words: None
    down: str = ""
    up: str = ""


AMOUNT = Scale("amount", quantity, "lower", "higher")
REFERENCE = Scale("cross-reference")
SCALES = {
    "modal": Scale("modal", force, "weaker", "stronger"),
    "negation": Scale("negation"),
    "period": Scale("time-limit", days, "shorter", "longer"),
    "amount": AMOUNT,
    "age": AMOUNT,
    "number": AMOUNT,
    "date": Scale("date", moment, "earlier", "later"),
    "exception": Scale("exception"),
    "reference": REFERENCE,
    "instrument": REFERENCE,
}
NAMES = (
    "modal negation time-limit amount date exception addressee conjunction cross-reference "
    "definition lead-in extent commencement split merged"
).split()

CLAUSE = re.compile(r"[^,;:.—)]*")
CONJUNCTIONS = {("and",), ("or",), ("and", "/", "or")}
# The subject of a main clause that opens the sentence or follows an opening phrase.
SUBJECT = re.compile(
    r"(?:^|, )(?!(?i:where|if|when|which|who|and|or|but|that|as|in|for|by|it|they|this|these|those)\b)"
    r"(?P<who>(?:(?!\b(?:which|that|who|whose|where|shall|must|may|should|referred|in|under)\b)[^,;:()]){2,70}?)"
    r"(?: (?:which|that|who|referred to|in|under)\b[^,;:]*?)?(?:, [^,;:]+,)? (?:shall|must|may|should)\b"
    r"(?!(?: not| also| only)? (?:be|apply|have effect|include|contain|consist|enter|mean|cover|specify)\b)"
)
DETERMINERS = frozenset({"a", "an", "the", "each", "every", "any", "all", "no"})


class Touched(NamedTuple):
    mention: Mention
    hunks: frozenset[int]


def signals(old: str, new: str, hunks: list[Hunk]) -> list[Signal]:
    before, after = list(mentions(old)), list(mentions(new))
    gone = _touched(before, old, [(hunk.old_start, hunk.old_end) for hunk in hunks])
    come = _touched(after, new, [(hunk.new_start, hunk.new_end) for hunk in hunks])
    found = []
    for scale in dict.fromkeys(SCALES[t.mention.kind] for t in gone + come):
        olds, news = ([t for t in side if SCALES[t.mention.kind] is scale] for side in (gone, come))
        for was, now in _paired(olds, news):
            if was and now:
                found += _replaced(scale, was, now, old, new)
            elif was and _tells(was, old, after, [h[:2] for h in hunks]):
                found.append(Signal(scale.name, _shown(was, old), "", "removed"))
            elif now and _tells(now, new, before, [h[2:] for h in hunks]):
                found.append(Signal(scale.name, "", _shown(now, new), "added"))
    for hunk in hunks:
        found += _swapped_word(
            old[hunk.old_start : hunk.old_end], new[hunk.new_start : hunk.new_end]
        )
    found += _addressee(old, new)
    return list(dict.fromkeys(found))


def _touched(found: list[Mention], text: str, runs: list[tuple[int, int]]) -> list[Touched]:
    """The mentions that hold marked words, or into which (or right after which) words went."""
    touched = []
    for mention in found:
        if mention.kind in SCALES:
            reach = mention.kind in (
                "reference",
                "instrument",
                "period",
                "date",
                "amount",
                "number",
            )
            hunks = frozenset(
                n
                for n, (start, end) in enumerate(runs)
                if (
                    start <= mention.end and end >= mention.start
                    if reach
                    else start < mention.end and end > mention.start
                )
            )
            if hunks:
                touched.append(Touched(mention, hunks))
    return touched


def _paired(
    old: list[Touched], new: list[Touched]
) -> Iterator[tuple[Mention | None, Mention | None]]:
    """What replaced what. A phrase that only changed its place in the sentence is left out."""
    old, new = list(old), list(new)
    for was in old[:]:
        words = tokens(was.mention.words.lower())
        if twin := next((t for t in new if tokens(t.mention.words.lower()) == words), None):
            old.remove(was)
            new.remove(twin)
    alone = len(old) == len(new) == 1 and old[0].mention.kind not in ("reference", "instrument")
    for was in old:
        now = next(
            (
                t
                for t in new
                if (alone or t.hunks & was.hunks) and t.mention.kind == was.mention.kind
            ),
            None,
        )
        if now:
            new.remove(now)
        yield was.mention, now.mention if now else None
    for now in new:
        yield None, now.mention


def _replaced(scale: Scale, was: Mention, now: Mention, old: str, new: str) -> Iterator[Signal]:
    if scale.name in ("negation", "exception"):
        return  # "save where" for "unless" neither adds nor removes one
    before, after = scale.measure(was.words), scale.measure(now.words)
    direction = ""
    if before is not None and after is not None and _comparable(was.words, now.words, scale):
        if before == after:
            return  # "shall" for "must", or "12 months" for "one year"
        direction = scale.down if after < before else scale.up
    yield Signal(scale.name, _shown(was, old), _shown(now, new), direction)


def _comparable(old: str, new: str, scale: Scale) -> bool:
    """Pounds are not higher than euros, nor is a date with a year later than one without."""
    if scale is AMOUNT:
        units = r"£|GBP|pounds", r"€|EUR|euro", r"\$|USD", "ECU", r"%|per ?cent"
        return all(bool(re.search(unit, old)) == bool(re.search(unit, new)) for unit in units)
    return scale.name != "date" or bool(re.search(r"\d{4}", old)) == bool(re.search(r"\d{4}", new))


def _tells(mention: Mention, text: str, others: list[Mention], runs: list[tuple[int, ...]]) -> bool:
    """Whether a phrase that came or went says something about the statement as a whole."""
    if mention.kind == "modal":
        return not any(other.kind == "modal" for other in others)
    if mention.kind == "negation":
        # A "not" deep inside a new clause negates nothing that was there before.
        start, end = next(run for run in runs if run[0] < mention.end and run[1] > mention.start)
        return len(text[start:end].split()) <= 3
    return mention.kind != "number"


def _shown(mention: Mention, text: str) -> str:
    words = text[mention.start : mention.end]
    if mention.kind == "exception" and (clause := CLAUSE.match(text, mention.end)):
        return " ".join((words + clause[0]).split(" ")[:14])
    return words


def _swapped_word(old: str, new: str) -> Iterator[Signal]:
    before, after = (tuple(w for w in tokens(text.lower()) if w not in ",;") for text in (old, new))
    if before != after and before in CONJUNCTIONS and after in CONJUNCTIONS:
        yield Signal("conjunction", "".join(before), "".join(after))
    for plain, negated, direction in ((before, after, "added"), (after, before, "removed")):
        word = "".join(plain)
        if len(plain) == 1 and len(word) > 4 and "".join(negated) in (f"un{word}", f"non-{word}"):
            yield Signal("negation", old.strip(), new.strip(), direction)


def _addressee(old: str, new: str) -> Iterator[Signal]:
    before, after = SUBJECT.search(old), SUBJECT.search(new)
    if before and after:
        was, now = (
            " ".join(
                w.removesuffix("s") for w in match["who"].lower().split() if w not in DETERMINERS
            )
            for match in (before, after)
        )
        if not is_minor(was, now):
            yield Signal("addressee", before["who"], after["who"])
