"""How a statement changed. Each signal is tied to words that the redline marks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from regwatch.law.changes import Signal
from regwatch.law.comparison.addressees import addressee_signals
from regwatch.law.comparison.definitions import stems
from regwatch.law.comparison.mentions import (
    TITLE,
    TITLE_OPENING,
    Mention,
    days,
    force,
    mentions,
    minutes,
    moment,
    quantity,
)
from regwatch.law.comparison.references import Target, completes, kin, regrouped, targets
from regwatch.law.comparison.restyling import only_points_back, same_exception, spelled_out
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
    "closing",
    "heading",
    "column",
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
    "hour": Scale("time-limit", minutes, "earlier", "later"),
    "amount": AMOUNT,
    "age": AMOUNT,
    "number": AMOUNT,
    "date": Scale("date", moment, "earlier", "later"),
    "exception": Scale("exception"),
    "reference": REFERENCE,
    "instrument": REFERENCE,
}
# A "not" or a bare number means little unless the words around it stayed.
FEW_WORDS = 4
LONGEST = 10_000  # characters; a longer statement is a table run together, and has only its redline
UNITS = ("£|GBP|pounds", "€|EUR|[Ee]uro", r"\$|USD", "ECU", "%|per ?cent")
CLAUSE = re.compile(r"(?:(?! shall| must| may)[^,;:.—()|]|\(\w+\)|\.(?=\d))*")
BAN = re.compile(r"(?:may|must|shall) (?:not|only)\b")
DATING = re.compile(r"\b(?:by|until|from|in|before|after|year|end of) $", re.IGNORECASE)
BOUND = re.compile(r"(?:later|earlier|more|less|fewer|longer|only|limited|exceeding)\b")
CONJUNCTIONS = {("and",), ("or",), ("and", "/", "or")}
NEGATING_PREFIXES = ("un", "non-", "in", "im", "il", "ir", "dis")
NEGATIVES = {
    "with": ("without",),
    "permitted": ("prohibited", "forbidden"),
    "allowed": ("prohibited", "forbidden"),
}
# The number stays, and the limit now lies on its other side.
OPPOSITES = {
    frozenset(pair.split("/")): name
    for name, pairs in (
        ("amount", "least/most more/less more/fewer minimum/maximum higher/lower"),
        ("time-limit", "before/after earlier/later"),
    )
    for pair in pairs.split()
}
# These may only describe a thing, as in "the daily volume" or "the first year".
DESCRIBING = re.compile(r"(?:annual|(?:dai|week|month|quarter|year)ly|first .*)$", re.IGNORECASE)
LIMB = re.compile(r"(?:or|and) (?!unless|except)\w")


type Touched = dict[Mention, set[int]]  # with the hunks that touch each


@dataclass
class Side:
    """One version of the words: its mentions, and its share of each hunk."""

    text: str
    mentions: list[Mention]
    runs: list[tuple[int, ...]]

    def touched(self, scale: Scale) -> Touched:
        """The mentions that hold marked words, or stand where words came or went."""
        found = {}
        for mention in self.mentions:
            if SCALES[mention.kind] is scale:
                reach = mention.kind not in ("modal", "negation", "exception")
                start, end = mention.start - reach, mention.end + reach
                if hit := {n for n, run in enumerate(self.runs) if run[0] < end and run[1] > start}:
                    found[mention] = hit
        if scale.name in ("date", "cross-reference") and TITLE_OPENING.search(self.text):
            return {m: hit for m, hit in found.items() if not self.in_title(m, hit)}
        return found

    @cached_property
    def targets(self) -> set[Target]:
        return {t for m in self.mentions if SCALES[m.kind] is REFERENCE for t in targets(m)}

    def marked(self, hit: set[int]) -> str:
        return " ".join(self.text[slice(*self.runs[n])] for n in hit)

    @property
    def all_marked(self) -> str:
        return self.marked(set(range(len(self.runs))))

    def around(self, hit: set[int]) -> str:
        """The marked words, with a word on either side that may complete a name."""
        start, end = self.runs[min(hit)][0], self.runs[max(hit)][1]
        left, right = self.text[:start].split(), self.text[end:].split()
        marked = self.text[start:end].split()
        return " ".join([*left[-1:], *marked, *right[:1]]) if marked else ""

    def in_title(self, mention: Mention, hit: set[int]) -> bool:
        """Whether it only came or went with the title of an act."""
        titles = (title for n in hit for title in TITLE.finditer(self.text, *self.runs[n]))
        return any(title.start() < mention.start < title.end() for title in titles)

    def neighbours(self, mention: Mention) -> set[tuple[str, ...]]:
        """The word before it, and its own first word with the word after it."""
        left, right = self.text[: mention.start].split(), self.text[mention.end :].split()
        return {tuple(left[-1:]), (mention.words.split()[0], *right[:1])}

    def is_local(self, hit: set[int]) -> bool:
        return len(self.marked(hit).split()) <= FEW_WORDS

    def clause_around(self, hunk: int) -> str:
        """The "unless" or "except" clause that a hunk falls in."""
        start, end = self.runs[hunk]
        for mention in self.mentions:
            if mention.words.lower() in ("unless", "except") and mention.end < start:
                clause = CLAUSE.match(self.text, mention.end)
                if clause and start <= clause.end() + 1:
                    return self.text[mention.start : max(end, clause.end())].strip()
        return ""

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
    olds, news = ([m for m in mentions(text) if m.kind in SCALES] for text in (old, new))
    before = Side(old, regrouped(old, olds, news), [hunk[:2] for hunk in marked])
    after = Side(new, regrouped(new, news, olds), [hunk[2:] for hunk in marked])
    found: list[Signal] = []
    for scale in dict.fromkeys(SCALES[m.kind] for m in before.mentions + after.mentions):
        found += _on_scale(scale, before, after)
    for old_start, old_end, new_start, new_end in marked:
        found += _swapped_word(old[old_start:old_end], new[new_start:new_end])
        if BOUND.match(new[new_end:]):
            found += _reversed_bound(old[old_start:old_end].strip(), new[new_start:new_end].strip())
    found += _reworded_exceptions(before, after)
    return found + addressee_signals(old, new, f"{before.all_marked} {after.all_marked}")


def _on_scale(scale: Scale, before: Side, after: Side) -> Iterator[Signal]:
    gone, come = before.touched(scale), after.touched(scale)
    if scale.name == "negation" and gone and come:
        return  # "shall not" for "neither ... nor"
    _drop_restyled(gone, come)
    successors = {
        was: now
        for was, now in _successors(gone, come).items()
        if _in_one_place(was, now, gone[was] & come[now], before, after)
    }
    # An act that is named twice is replaced once.
    told = {m.words for pair in successors.items() for m in pair if m.kind == "instrument"}
    for was, hit in gone.items():
        if now := successors.get(was):
            local = before.is_local(hit) and after.is_local(come[now])
            if _replaced(was, now, before, after) and (local or was.kind != "number"):
                yield Signal(scale.name, before.shown(was), after.shown(now), _direction(was, now))
        elif was.words not in told and _tells(was, hit, before, after):
            yield Signal(scale.name, before.shown(was), "", "removed")
    for now, hit in come.items():
        is_new = now not in successors.values() and now.words not in told
        if is_new and _tells(now, hit, after, before):
            yield Signal(scale.name, "", after.shown(now), "added")


def _in_one_place(was: Mention, now: Mention, hit: set[int], before: Side, after: Side) -> bool:
    """Two references in a rewritten passage may have nothing to do with each other."""
    if was.kind != "reference" or kin(was, [now]):
        return True
    if any(was.start < before.runs[n][0] and now.start < after.runs[n][0] for n in hit):
        return True  # the word "Article" stayed
    short = all(len(side.marked(hit).split()) <= 2 * FEW_WORDS for side in (before, after))
    return short or not before.neighbours(was).isdisjoint(after.neighbours(now))


def _successors(gone: Touched, come: Touched) -> dict[Mention, Mention]:
    """What replaced what, where that is beyond doubt. The rest merely came or went."""
    found: dict[Mention, Mention] = {}
    for was, hit in gone.items():
        is_reference = was.kind == "reference"
        olds, news = ([m for m in side if m.kind == was.kind] for side in (gone, come))
        heirs = [m for m in kin(was, news) if was in kin(m, olds)] if is_reference else []
        # A sentence's only period or amount is the same one wherever it has gone.
        if len(olds) > 1 or len(news) > 1 or was.kind not in ("period", "amount"):
            olds, news = [m for m in olds if gone[m] & hit], [m for m in news if come[m] & hit]
        if was.kind == "instrument" and len(olds) > 1:
            continue  # a list of acts is rewritten in any order
        if heirs:
            now = next((m for m in heirs if m in news), heirs[0])
        elif len(olds) == len(news) and not (is_reference and kin(news[olds.index(was)], olds)):
            now = news[olds.index(was)]
        else:
            continue
        if now not in found.values():
            found[was] = now
    return found


def _replaced(was: Mention, now: Mention, before: Side, after: Side) -> bool:
    """Whether one phrase for the other changes anything: "save where" for "unless" does not."""
    if was.kind == "number":  # twenty megawatts are not fewer than fifty tonnes
        return stems(before.text[was.end :][:30])[:1] == stems(after.text[now.end :][:30])[:1]
    if was.kind == "modal":  # "may not" forbids as "must not" does
        return not (BAN.match(before.text, was.start) and BAN.match(after.text, now.start))
    if SCALES[was.kind] is REFERENCE:
        if completes(was, now) or completes(now, was):
            return False
        return not (targets(was) <= after.targets and targets(now) <= before.targets)
    return was.kind not in ("negation", "exception")


def _drop_restyled(gone: Touched, come: Touched) -> None:
    """A phrase that only changed its place or its style is no news: "12 months" for "one year"."""
    waiting = [(_worth(now), now) for now in come]
    for was in list(gone):
        worth = _worth(was)
        if twin := next((now for value, now in waiting if value == worth and now in come), None):
            del gone[was], come[twin]


def _worth(mention: Mention) -> object:
    scale = SCALES[mention.kind]
    if scale is REFERENCE:
        return targets(mention)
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
    if mention.kind in ("number", "modal", "hour"):
        return False
    if mention.kind == "negation" and not side.is_local(hit):  # deep inside a new clause
        return False
    if mention.kind == "period" and DESCRIBING.match(mention.words) and not side.is_local(hit):
        return side.text.startswith((" basis", ".", ",", ";"), mention.end)
    if mention.kind == "period" and set(tokens(side.marked(hit))) <= {"days", "months", "years"}:
        return False  # "5 years and 10 years" for "5 and 10 years"
    if mention.kind == "exception" and side.marked(hit).strip() == "that":
        return False  # "provided that" for "provided"
    if mention.kind == "date" and mention.words.isdigit():  # a year, or perhaps a name
        return (
            bool(DATING.search(side.text[: mention.start][-8:])) and mention.words not in other.text
        )
    label = {mention.words.split()[0] if mention.kind == "reference" else "%"}
    if set(side.marked(hit).split()) == label:
        return False  # "point (a)" for "(a)", or "0 %" for "0"
    if mention.kind == "negation":
        if "unless" in other.all_marked and same_exception("unless", side.all_marked):
            return False
        # "Does not apply" negates "applies", but not "is waived".
        replaced = set(tokens(other.marked(hit))) - FILLERS - PUNCTUATION - {"can"}
        return set(stems(" ".join(replaced))) <= set(stems(side.marked(hit)))
    if SCALES[mention.kind] is REFERENCE:
        if not other.marked(hit).strip(" ,") and only_points_back(side.marked(hit)):
            return False
        opening = side.text[side.runs[min(hit)][0] : mention.start]
        named = spelled_out(mention, opening, other.around(hit))
        return not named and not targets(mention) <= other.targets
    if mention.words.lower() == "other than":  # deep in new words, it only describes new matter
        restyled = other.is_local(hit) and {"not", "different"} & set(other.marked(hit).split())
        return not restyled and mention.words in " ".join(side.marked(hit).split()[:4])
    if mention.kind == "exception":
        if same_exception(mention.words.lower(), other.all_marked):
            return False
        if not side.is_local(hit):
            return True
    return all(
        _worth(m) != _worth(mention)
        for m in other.mentions
        if SCALES[m.kind] is SCALES[mention.kind]
    )


def _swapped_word(old: str, new: str) -> Iterator[Signal]:
    before, after = (tuple(w for w in tokens(text) if w not in ",;") for text in (old, new))
    if before != after and before in CONJUNCTIONS and after in CONJUNCTIONS:
        yield Signal("conjunction", "".join(before), "".join(after))
    for plain, negated, direction in ((before, after, "added"), (after, before, "removed")):
        word = "".join(plain)
        negatives = (*(prefix + word for prefix in NEGATING_PREFIXES), *NEGATIVES.get(word, ()))
        if len(plain) == 1 and len(word) > 3 and "".join(negated) in negatives:
            yield Signal("negation", old.strip(), new.strip(), direction)
    if name := OPPOSITES.get(frozenset((" ".join(before), " ".join(after)))):
        yield Signal(name, old.strip(), new.strip())


def _reworded_exceptions(before: Side, after: Side) -> Iterator[Signal]:
    """An exception that gained or lost a limb: "unless it is ill or wild"."""
    for hunk in range(len(before.runs)):
        empty, limb = sorted(side.marked({hunk}).strip() for side in (before, after))
        if not empty and LIMB.match(limb):
            was, now = before.clause_around(hunk), after.clause_around(hunk)
            if was and now:
                yield Signal("exception", was, now)


def _reversed_bound(old: str, new: str) -> Iterator[Signal]:
    """The "not" of "not less than" negates no verb, yet without it a floor is a ceiling."""
    if {old, new} in ({"", "not"}, {"", "no"}):
        yield Signal("negation", old, new, "added" if new else "removed")
