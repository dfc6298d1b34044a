"""Words as a comparison sees them: tokens, what counts as the same, and redlines."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from regwatch.law.changes import Edit, Span
from regwatch.law.comparison.symbols import spelling, symbols
from regwatch.law.text import normalise

LETTER = r"[\w\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]"
TOKEN = re.compile(
    r"\([\da-z]{1,4}\)|\d+(?:/\w+)+|"  # "(a)" and "2015/849" are read, and marked, whole
    # A number is one token, with its decimal mark and its groups of three: "10 000,50".
    rf"\d{{1,3}}(?:\s+\d{{3}})+(?:[.,]\d+)*(?!\w)|\d+(?:[.,]\d+)+{LETTER}*"
    rf"|{LETTER}+(?:['’]{LETTER}+)*|\.(?: ?\.){{2,}}|\S"
)
PUNCTUATION = frozenset([*".,;:'\"()[]-?!|"])
FORMULA_SIGNS = frozenset("=+×÷*")
# A true minus, or that of a credit rating such as BBB-.
MINUS = re.compile(r"−|\b(?:A{1,3}|B{1,3}|C{1,3})[-–](?!\w)")
ABBREVIATING_STOP = re.compile(r"(?<=[A-Za-z])\.(?=\s\d)")
FILLERS = frozenset(
    "a an the of to in on for by with and or that which is are be as at it its this "  # noqa: SIM905
    "those such any from under shall must may".split()
)
# Words that mean something else as the start of another.
PREFIXES = frozenset({"a", "an", "any", "every", "in", "may", "no", "not", "some"})
WORD = re.compile(r"\w+")
# Above this many pairs of words, an alignment's table is too large to hold.
LARGEST_TABLE = 10**9


class Hunk(NamedTuple):
    """Where two texts differ, as offsets of characters. One side may be empty."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


@lru_cache(maxsize=1 << 16)
def _plain(token: str) -> str:
    # After a word, as it stood in the text: "5 MW" keeps the capital that "Must" loses.
    return normalise(f"a {token}")[1:].replace(" ", "")


def tokens(text: str) -> list[str]:
    """The words, numbers and signs of a text, without their typography."""
    return [plain for plain in map(_plain, TOKEN.findall(text)) if plain]


def same(old: str, new: str) -> bool:
    return old == new or (normalise(old) == normalise(new) and spelling(old) == spelling(new))


def is_minor(old: str, new: str) -> bool:
    """Whether the texts differ only in punctuation."""
    if not (old and new):
        return not any(map(str.isalnum, old + new)) and not _substance(tokens(old + new))
    before, after = (_substance(tokens(ABBREVIATING_STOP.sub("", text))) for text in (old, new))
    return (
        before == after
        and len(MINUS.findall(old)) == len(MINUS.findall(new))
        and spelling(old) == spelling(new)
        and not (_fused(old, new) or _fused(new, old))
    )


def _fused(apart: str, joined: str) -> bool:
    """Whether a lost space made another word, as of "in formal" or "not able"."""
    pairs = Counter(pairwise(tokens(apart))) - Counter(pairwise(tokens(joined)))
    words = set(WORD.findall(joined.lower().replace("-", "")))
    return any(
        a in PREFIXES and b.isalpha() and b not in FILLERS and a + b in words for a, b in pairs
    )


def _substance(words: list[str]) -> str:
    formula = not FORMULA_SIGNS.isdisjoint(words)
    words = [word[1:-1] if word[0] == "(" and len(word) > 2 else word for word in words]
    padded = ["", *words, ""]
    return "".join(
        # Numbers are kept apart, so that "1, 5" is not "15" though "co-operate" is "cooperate".
        f"{word} " if word[-1].isdigit() else word
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if word not in PUNCTUATION
        or (formula and word in "()[]-")
        or (word == "|" and before in ("|", ""))  # an empty cell says which column a value is in
        # A minus sign, a range, a ratio or a bare decimal point.
        or (after[:1].isdigit() and (word in "-." or (word == ":" and before[-1:].isdigit())))
    )


@lru_cache(maxsize=2)  # a change's redline and its signals both ask
def hunks(old: str, new: str) -> list[Hunk]:
    """The runs of whole words that differ."""
    if old == new:
        return []
    if not (old and new):
        return [Hunk(0, len(old), 0, len(new))]
    before, after = _located(old), _located(new)
    words = [word for word, _, _ in before]
    runs = _differences(words, [word for word, _, _ in after])
    return [
        Hunk(*_extent(before, i, j, len(old)), *_extent(after, k, m, len(new)))
        for i, j, k, m in _joined(runs, words)
    ]


def redline(old: str, new: str) -> tuple[Span, ...]:
    spans = []
    old_at = new_at = 0
    for old_start, old_end, new_start, new_end in hunks(old, new):
        # Space that both sides have stays outside the marks.
        while (
            old_start < old_end and new_start < new_end and _spaces(old[old_start], new[new_start])
        ):
            old_start, new_start = old_start + 1, new_start + 1
        while (
            old_start < old_end
            and new_start < new_end
            and _spaces(old[old_end - 1], new[new_end - 1])
        ):
            old_end, new_end = old_end - 1, new_end - 1
        spans += [
            Span(Edit.KEEP, old[old_at:old_start], new[new_at:new_start]),
            Span(Edit.DELETE, old[old_start:old_end], ""),
            Span(Edit.INSERT, "", new[new_start:new_end]),
        ]
        old_at, new_at = old_end, new_end
    spans.append(Span(Edit.KEEP, old[old_at:], new[new_at:]))
    return tuple(span for span in spans if span.old or span.new)


def _spaces(old: str, new: str) -> bool:
    return old.isspace() and new.isspace()


def _located(text: str) -> list[tuple[str, int, int]]:
    telling = symbols(text)
    return [
        (plain + telling.get(match.end(), ""), *match.span())
        for match in TOKEN.finditer(text)
        if (plain := _plain(match[0]))
    ]


def _differences(old: list[str], new: list[str]) -> list[list[int]]:
    # rapidfuzz compares the hashes of strings; numbering the words leaves no room for a collision.
    numbers: dict[str, int] = {}
    before, after = ([numbers.setdefault(w, len(numbers)) for w in words] for words in (old, new))
    metric = Indel if len(before) * len(after) <= LARGEST_TABLE else Levenshtein
    matches = metric.opcodes(before, after).as_matching_blocks()
    blocks = [(0, 0, 0), *((match.a, match.b, match.size) for match in matches)]
    return [
        [a + size, next_a, b + size, next_b]
        for (a, b, size), (next_a, next_b, _) in pairwise(blocks)
        if a + size < next_a or b + size < next_b
    ]


def _joined(runs: list[list[int]], old: list[str]) -> list[list[int]]:
    """A stray "the" or comma that survives inside a rewritten phrase is only confetti."""
    joined: list[list[int]] = []
    for run in runs:
        while joined and _is_confetti(old[joined[-1][1] : run[0]], joined[-1], run):
            last = joined.pop()
            run = [last[0], run[1], last[2], run[3]]
        joined.append(run)
    return joined


def _is_confetti(kept: list[str], left: list[int], right: list[int]) -> bool:
    smaller = min(max(run[1] - run[0], run[3] - run[2]) for run in (left, right))
    return len(kept) <= min(smaller, 3) and all(
        word in PUNCTUATION or (word in FILLERS and word not in ("shall", "must", "may"))
        for word in kept
    )


def _extent(words: list[tuple[str, int, int]], start: int, end: int, size: int) -> tuple[int, int]:
    """From the end of the last word kept to the start of the next."""
    return words[start - 1][2] if start else 0, words[end][1] if end < len(words) else size
