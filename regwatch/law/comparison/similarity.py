"""Find which of many texts resemble each other, without scoring every pair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from rapidfuzz.distance import LCSseq

from regwatch.law.comparison.words import FILLERS, WORD

type Gist = list[str]

STEM = 7  # letters: enough to tell words apart, and to lose most endings
ALL_PAIRS = 400  # up to here, scoring every pair is cheaper than an index
RAREST = 6  # how many of a text's phrases are looked up
COMMON = 12  # a phrase in more texts than this points at none of them


def gist(text: str) -> Gist:
    """The words that carry a text's subject. Any two legal sentences share the others."""
    words = WORD.findall(text.lower())
    return [word[:STEM].removesuffix("s") for word in words if word not in FILLERS] or words


def shared(old: Gist, new: Gist) -> int:
    return LCSseq.similarity(old, new)


def overlap(old: Gist, new: Gist) -> float:
    """Words in common, at half their worth where a redraft has changed their order."""
    in_order = shared(old, new)
    return (in_order + max(in_order, len(set(old).intersection(new)))) / 2


def likeness(old: Gist, new: Gist) -> float:
    return 2 * shared(old, new) / (len(old) + len(new)) if old or new else 1.0


def candidates(old: Sequence[Gist], new: Sequence[Gist]) -> Iterator[tuple[int, int]]:
    """Pairs of positions worth scoring: a number that grows only as fast as the text does."""
    if len(old) * len(new) <= ALL_PAIRS:
        yield from product(range(len(old)), range(len(new)))
        return
    index: defaultdict[object, list[int]] = defaultdict(list)
    for position, words in enumerate(new):
        for phrase in _phrases(words):
            index[phrase].append(position)
    for position, words in enumerate(old):
        holders = sorted((index[phrase] for phrase in _phrases(words) if phrase in index), key=len)
        # Phrases of one clause all lead to the same text, so only different leads are counted.
        leads = list(dict.fromkeys(tuple(held) for held in holders if len(held) <= COMMON))
        for other in sorted({other for lead in leads[:RAREST] for other in lead}):
            yield position, other


def _phrases(words: Gist) -> dict[object, None]:
    return dict.fromkeys([*pairwise(words), *words] if len(words) < 8 else pairwise(words))
