"""How a statement changed. Each signal is tied to words that the redline marks."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from regwatch.law.changes import Signal
from regwatch.law.comparison.addressees import addressee_signals
from regwatch.law.comparison.definitions import stems
from regwatch.law.comparison.mentions import (
    Mention,
    days,
    force,
    mentions,
    moment,
    quantity,
    targets,
)
from regwatch.law.comparison.words import FILLERS, PUNCTUATION, hunks, tokens

NAMES = (
    "modal",
    "negation",
    "time-limit",
    "amount",
    "date",
    "exception",
    "addressee",
    "conjunction",
    "cross-reference",
    "definition",
    "lead-in",
    "extent",
    "commencement",
    "split",
    "merged",
)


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
# These mean little unless the words around them stayed: a "not" deep inside a new clause negates
# nothing that was there before.
LOCAL = ("modal", "negation", "number")
FEW_WORDS = 4
LONGEST = 20_000  # characters; a longer statement is a table run together, and has only its redline
UNITS = ("£|GBP|pounds", "€|EUR|euro", r"\$|USD", "ECU", "%|per ?cent")
CLAUSE = re.compile(r"(?:[^,;:.—()]|\(\w+\)|\.(?=\d))*")
CONJUNCTIONS = {("and",), ("or",), ("and", "/", "or")}


class Side(NamedTuple):
    """One version of the words: its mentions, and its share of each hunk."""

    text: str
    mentions: list[Mention]
    runs: list[tuple[int, ...]]

    def touched(self, scale: Scale) -> dict[Mention, set[int]]:
        """The mentions that hold marked words, or stand where words came or went."""
        found = {}
        for mention in self.mentions:
            if SCALES[mention.kind] is scale:
                reach = mention.kind not in ("modal", "negation", "exception")
                start, end = mention.start - reach, mention.end + reach
                if hit := {n for n, run in enumerate(self.runs) if run[0] < end and run[1] > start}:
                    found[mention] = hit
        return found

    def marked(self, hit: set[int]) -> str:
        return " ".join(self.text[slice(*self.runs[n])] for n in hit)

    def is_local(self, hit: set[int]) -> bool:
        return len(self.marked(hit).split()) <= FEW_WORDS

    def shown(self, mention: Mention) -> str:
        words = self.text[mention.start : mention.end]
        if mention.kind == "exception" and (clause := CLAUSE.match(self.text, mention.end)):
            return " ".join((words + clause[0]).split()[:14])
        return words


def signals(old: str, new: str) -> list[Signal]:
    if max(len(old), len(new)) > LONGEST:
        return []
    old, new = " ".join(old.split()), " ".join(new.split())
    marked = hunks(old, new)
    before, after = (
        _side(old, [hunk[:2] for hunk in marked]),
        _side(new, [hunk[2:] for hunk in marked]),
    )
    found: list[Signal] = []
    for scale in dict.fromkeys(SCALES[m.kind] for m in before.mentions + after.mentions):
        found += _on_scale(scale, before, after)
    for old_start, old_end, new_start, new_end in marked:
        found += _swapped_word(old[old_start:old_end], new[new_start:new_end])
    return [*found, *addressee_signals(old, new)]


def _side(text: str, runs: list[tuple[int, ...]]) -> Side:
    return Side(text, [mention for mention in mentions(text) if mention.kind in SCALES], runs)


def _on_scale(scale: Scale, before: Side, after: Side) -> Iterator[Signal]:
    gone, come = before.touched(scale), after.touched(scale)
    # A phrase that only changed its place or its style is no news: "12 months" for "one year".
    for was in list(gone):
        if twin := next((now for now in come if _worth(now) == _worth(was)), None):
            del gone[was], come[twin]
    alone = len(gone) == len(come) == 1 and scale is not REFERENCE
    for was, hit in gone.items():
        near = (
            m
            for m in come
            if m.kind == was.kind and (come[m] & hit or (alone and m.kind not in LOCAL))
        )
        if now := next(near, None):
            local = before.is_local(hit) and after.is_local(come[now])
            del come[now]
            if scale.name not in ("negation", "exception") and (local or was.kind != "number"):
                yield Signal(scale.name, before.shown(was), after.shown(now), _direction(was, now))
        elif _tells(was, hit, before, after):
            yield Signal(scale.name, before.shown(was), "", "removed")
    for now, hit in come.items():
        if _tells(now, hit, after, before):
            yield Signal(scale.name, "", after.shown(now), "added")


def _worth(mention: Mention) -> object:
    scale = SCALES[mention.kind]
    if scale is REFERENCE:
        return targets(mention.words)
    measure = scale.measure(mention.words)
    return mention.words.lower() if measure is None else (measure, _unit(mention))


def _unit(mention: Mention) -> list[bool]:
    """Pounds are not higher than euros, nor is a date with a year later than one without."""
    patterns = (r"\d{4}",) if mention.kind == "date" else UNITS
    return [bool(re.search(pattern, mention.words)) for pattern in patterns]


def _direction(was: Mention, now: Mention) -> str:
    scale = SCALES[was.kind]
    before, after = scale.measure(was.words), scale.measure(now.words)
    if before is None or after is None or _unit(was) != _unit(now):
        return ""
    return scale.down if after < before else scale.up


def _tells(mention: Mention, hit: set[int], side: Side, other: Side) -> bool:
    """Whether a phrase that only one side has says something about the whole statement."""
    if mention.kind == "number" or (mention.kind in LOCAL and not side.is_local(hit)):
        return False
    kin = [m for m in other.mentions if m.kind == mention.kind]
    if mention.kind == "modal":
        return not kin and not other.marked(hit).strip()  # not "shall apply" for "applies"
    if mention.kind == "negation":
        # "Does not apply" negates "applies", but not "is waived".
        replaced = set(tokens(other.marked(hit))) - FILLERS - PUNCTUATION - {"can"}
        return set(stems(" ".join(replaced))) <= set(stems(side.marked(hit)))
    if SCALES[mention.kind] is REFERENCE:
        return not any(targets(mention.words) <= targets(m.words) for m in kin)
    return mention.kind == "exception" or _worth(mention) not in map(_worth, kin)


def _swapped_word(old: str, new: str) -> Iterator[Signal]:
    before, after = (tuple(w for w in tokens(text) if w not in ",;") for text in (old, new))
    if before != after and before in CONJUNCTIONS and after in CONJUNCTIONS:
        yield Signal("conjunction", "".join(before), "".join(after))
    for plain, negated, direction in ((before, after, "added"), (after, before, "removed")):
        word = "".join(plain)
        if len(plain) == 1 and len(word) > 3 and "".join(negated) in (f"un{word}", f"non-{word}"):
            yield Signal("negation", old.strip(), new.strip(), direction)
