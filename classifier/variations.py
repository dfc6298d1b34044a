"""New statements made from the parts of others, for a model to label and another to learn.

They need not be good law. They show how the first model's answer moves with the subject, the modal
verb and the choice of words, which real statements vary too seldom.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from classifier.vectors import Table

MAX_WORDS = 70  # of a statement to vary: longer ones cost more and teach no more
NEIGHBOURS = 12
KEPT_WORDS = 100  # the commonest hold a sentence together, and are never replaced
_MODAL = re.compile(
    r"\b(?:shall|must|may|need(?= not)|(?:is|are)(?: not)?(?: entitled| required)? to)"
    r"(?: not| only)?\b(?! \d)"
)
_MODALS = (
    *("shall", "must", "may", "shall not", "must not", "may not", "may only") * 3,
    *("shall only", "need not", "is to", "is not to", "should", "will", "can", "cannot"),
    *("is entitled to", "is not entitled to", "shall be entitled to", "shall have the right to"),
    *("has power to", "shall be empowered to", "shall be free to", "is permitted to"),
    *("is required to", "shall not be required to", "shall not be allowed to", "does not"),
    *("must never", "is prohibited from", "shall be deemed to", "commits an offence if it"),
)
_JOINTS = (" and", ", and", " but", "; however,", ", provided that", " if", ", which", " unless")


class Variations:
    """With `tables` of word vectors, words are also swapped for their neighbours in them."""

    def __init__(self, texts: Sequence[str], tables: Sequence[Table] = ()):
        short = [text for text in texts if len(text.split()) <= MAX_WORDS]
        self._texts = [text.rstrip(".;") for text in short or texts]
        self._clauses = [found for text in self._texts if (found := _MODAL.search(text))]
        self._tables = [(t, list(t), np.stack(list(t.values()))) for t in tables if t]
        counts = Counter(word for text in self._texts for word in text.lower().split())
        self._kept = {word for word, _ in counts.most_common(KEPT_WORDS)}
        self._neighbours = cache(self._nearest)

    def draw(self, count: int, random: Random) -> list[str]:
        return [self._reworded(self._rebuilt(random), random) for _ in range(count)]

    def _rebuilt(self, random: Random) -> str:
        text = random.choice(self._texts)
        if not self._clauses:
            return text
        one, other = random.choices(self._clauses, k=2)
        subject, verb = one.string[: one.start()], one.string[one.end() :]
        predicate, joint = other.string[other.end() :], random.choice(_JOINTS)
        words = text.split()
        start, end = sorted(random.choices(range(len(words) + 1), k=2))
        shares = {
            text: 6,
            " ".join(words[:start] + words[end:]) or text: 2,
            subject + random.choice(_MODALS) + verb: 3,
            subject + other[0] + predicate: 4,
            subject + one[0] + predicate: 2,
            verb.strip() or text: 1,  # a bare imperative
            f"{one.string}{joint} {other[0]}{predicate}": 1,
            f"{text}{joint} {other.string}": 1,
        }
        return random.choices(list(shares), list(shares.values()))[0]

    def _reworded(self, text: str, random: Random) -> str:
        share, words = random.choice((0.0, 0.1, 0.2, 0.3)), text.lower().split()
        for place, word in enumerate(words):
            # The verb decides most labels, so it is replaced more often than the rest.
            is_verb = not place or words[place - 1] in ("shall", "must", "may", "not", "be")
            if word not in self._kept and random.random() < share * (1 + 2 * is_verb):
                words[place] = random.choice(self._neighbours(word))
        return " ".join(words)

    def _nearest(self, word: str) -> list[str]:
        found: list[str] = []
        for table, words, vectors in self._tables:
            if word in table:
                rows = (vectors @ -table[word]).argsort()[:NEIGHBOURS]
                found += (words[row] for row in sorted(rows))
        return found or [word]
