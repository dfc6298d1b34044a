"""Which statements use a defined term."""

import re
from collections.abc import Iterable
from functools import cached_property

from regwatch.law.comparison.similarity import WORD
from regwatch.law.document import Document, Statement

SINGULAR = re.compile(r"(?:ies|y|es|e|s)\b")


def stems(text: str) -> str:
    """Words without the endings that plurals change, so that "authorities" uses "authority"."""
    return f" {SINGULAR.sub('', ' '.join(WORD.findall(text.lower())))} "


class Usage:
    """The statements of a document that no change touched, by the terms that they use."""

    def __init__(self, document: Document, touched: Iterable[Statement]) -> None:
        self.document = document
        self.touched = touched

    @cached_property
    def _untouched(self) -> list[tuple[str, Statement]]:
        touched = {(statement.citation, statement.words) for statement in self.touched}
        return [
            (stems(statement.text), statement)
            for provision in self.document.provisions
            for statement in provision.statements
            if not statement.quoted and (statement.citation, statement.words) not in touched
        ]

    def users(self, terms: Iterable[str]) -> tuple[Statement, ...]:
        wanted = {stems(term) for term in terms if WORD.search(term)}
        if not wanted:
            return ()
        return tuple(s for text, s in self._untouched if any(stem in text for stem in wanted))
