"""What a cross-reference points at, in whatever style it is written."""

import re
from functools import lru_cache
from itertools import islice, product

from regwatch.law.comparison.mentions import ORDINAL, PATTERNS, PINPOINT, RANKS, Mention
from regwatch.law.numerals import ROMAN

type Target = tuple[str, ...]

LABEL = re.compile(
    rf"{ORDINAL}|\(\w+\)|\b[A-Z]{{0,2}}\d[\w.]*|\b(?:[IVXL]+[A-Za-z]?|[A-Z])\b[.\d]*"
)
SEPARATOR = re.compile(r"( to | ?- ?(?=[\d(])| ?, (?:and |or )?| and | or )")
# Below these, "paragraph 2, point (c)" and "(2)(c)" are one way down.
NAMED_LEVEL = re.compile("art|section|regulation|chapter|title|part|schedule|annex|table|row")
LONGEST_RANGE = 30
MOST_TARGETS = 1000
FIRST = re.compile("first (?:sub)?paragraph")
REFERENCE = re.compile(PATTERNS["reference"])
JOINT = re.compile(r",? (?:(?:and|or) )?(?:in )?(?:the )?")


@lru_cache(maxsize=2048)
def _pinpoints(words: str) -> frozenset[Target]:
    return frozenset(target for one in REFERENCE.findall(words) for target in _paths(one))


def _paths(words: str) -> frozenset[Target]:
    levels = re.findall(PINPOINT, words)
    if re.search(r" (?:of|to) (?:the )?[A-Za-z]{4}", words):
        levels.reverse()  # "point (c) of Article 2" starts from the inside
    # Points stand in the first subparagraph unless it is said otherwise.
    levels = [level for level in levels[:-1] if not FIRST.fullmatch(level)] + levels[-1:]
    paths = islice(product(*map(_listed, levels)), MOST_TARGETS)
    return frozenset(sum(path, ()) for path in paths)


def targets(mention: Mention) -> frozenset[Target]:
    """For "Articles 5 and 6(1)", both ("art", "5") and ("art", "6", "1")."""
    if mention.kind == "reference":
        return _pinpoints(mention.words)
    # Not the treaty's initials: "(EU)" for "(EC)" before the same number is only a correction.
    name = re.findall(r"\d+|[A-Z][a-z]+(?=.* \d{4}(?: \(|$))", mention.words)
    return frozenset({tuple(name)})


def completes(short: Mention, full: Mention) -> bool:
    """Whether one only says where the other stands: "point (c) of paragraph 1" for "point (c)"."""
    own, others = targets(short), targets(full)
    ends = {other[-len(target) :] for other in others for target in own if len(other) > len(target)}
    bare = short.words.startswith("point") and " of " not in short.words
    nearby = not NAMED_LEVEL.search(full.words.lower())
    return bare and nearby and len(own) == len(others) and own <= ends


def kin(reference: Mention, others: list[Mention]) -> list[Mention]:
    """Those that share a target with it, or else those that lead into the same provision."""
    exact, provisions = targets(reference), _provisions(reference)
    near = [m for m in others if not _provisions(m).isdisjoint(provisions)]
    return [m for m in near if not targets(m).isdisjoint(exact)] or near


@lru_cache(maxsize=2048)
def _provisions(reference: Mention) -> frozenset[Target]:
    return frozenset(target[:2] for target in targets(reference))


def regrouped(text: str, own: list[Mention], others: list[Mention]) -> list[Mention]:
    """Join "Article 5 and Article 7" where the other version has them as "Articles 5 and 7"."""
    theirs = [m for m in others if m.kind == "reference"]
    if len(theirs) == sum(m.kind == "reference" for m in own):
        return own
    theirs = list({m.words: m for m in theirs}.values())  # a list may be given twice
    joined: list[Mention] = []
    opened = 0
    whole: list[Mention] = []  # the one list that holds the run which began at `opened`
    for mention in own:
        relatives = kin(mention, theirs) if mention.kind == "reference" else None
        runs_on = joined and JOINT.fullmatch(text, joined[-1].end, mention.start)
        if runs_on and whole and relatives == whole:
            words = "; ".join(m.words for m in (*joined[opened:], mention))
            joined[opened:] = [joined[opened]._replace(end=mention.end, words=words)]
            continue
        if not runs_on or relatives != []:  # a newcomer in the middle does not end the run
            is_list = relatives and len(relatives) == 1 and len(targets(relatives[0])) > 1
            opened, whole = len(joined), relatives if relatives and is_list else []
        joined.append(mention)
    return joined


def _listed(level: str) -> list[Target]:
    """Each item of "Article 9(1) and (3)" or "paragraphs 1 to 4", written out in full."""
    named = NAMED_LEVEL.match(level.lower())
    items: list[Target] = []
    pieces = ["", *SEPARATOR.split(level)]
    for separator, piece in zip(pieces[::2], pieces[1::2], strict=True):
        labels = tuple(map(_plain, LABEL.findall(piece)))
        if items and piece.startswith("("):
            labels = items[-1][: -len(labels)] + labels
        if items and separator.strip() in ("to", "-"):
            items += _between(items[-1], labels)
        items.append(labels)
    return [(named[0], *item) if named else item for item in items]


def _plain(label: str) -> str:
    """The "first paragraph" is paragraph 1, once the paragraphs are numbered."""
    return str(RANKS.get(label, label)).strip("()").lstrip("0") or "0"


def _between(first: Target, last: Target) -> list[Target]:
    if first and last and first[-1].isdecimal() and last[-1].isdecimal():
        numbers = range(int(first[-1][:9]) + 1, int(last[-1][:9]))
        if len(numbers) <= LONGEST_RANGE:
            return [(*last[:-1], str(number)) for number in numbers]
    if first and last and first[-1] in ROMAN and last[-1] in ROMAN:
        return [(*last[:-1], n) for n in ROMAN[ROMAN.index(first[-1]) : ROMAN.index(last[-1])]]
    return [(*first, "to", *last)]
