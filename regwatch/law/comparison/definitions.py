"""Which statements use a defined term."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from regwatch.law.comparison.words import WORD
from regwatch.law.document import Document, Statement

ENDING = r"(?:ies|y|es|e|s)"
LAST_ENDING = re.compile(rf"(?<=\w\w){ENDING}\b")


def stems(text: str) -> list[str]:
    """Words without the endings that plurals change, so that "authorities" uses "authority"."""
    return WORD.findall(LAST_ENDING.sub("", text.lower()))


class Usage:
    """The statements of a document that no change touched, by the terms that they use."""

    def __init__(self, document: Document, touched: Iterable[Statement]) -> None:
        self.document = document
        self.touched = {(statement.citation, statement.words) for statement in touched}
        self.found: dict[str, set[int]] = {}

    @cached_property
    def _untouched(self) -> list[Statement]:
        return [
            statement
            for provision in self.document.provisions
            for statement in provision.statements
            if not statement.quoted and (statement.citation, statement.words) not in self.touched
        ]

    @cached_property
    def _text(self) -> tuple[str, list[int]]:
        """All of them as one text, which is searched far faster, and where each one ends."""
        texts = [f"{statement.text.lower()}\0" for statement in self._untouched]
        return "".join(texts), list(accumulate(map(len, texts)))

    def users(self, terms: Iterable[str]) -> tuple[Statement, ...]:
        positions = {position for term in terms for position in self._positions(term)}
        return tuple(self._untouched[position] for position in sorted(positions))

    def _positions(self, term: str) -> set[int]:
        if term not in self.found:
            text, ends = self._text
            words = stems(term)
            # The pattern opens with plain letters, and not with \b, so that it can skip ahead.
            pattern = r"[^\w\0]{1,3}".join(f"{word}{ENDING}?" for word in words) + r"\b"
            self.found[term] = {
                bisect_right(ends, match.start())
                for match in (re.finditer(pattern, text) if words else ())
                if not text[match.start() - 1].isalnum()
            }
        return self.found[term]
