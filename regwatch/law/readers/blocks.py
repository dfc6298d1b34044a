"""The small tree that every format is read into, before it is cut into statements."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from regwatch.law.document import Amendment, Marks, Role

IMAGE = "[image]"
# Nothing more is joined to a text this long, as each joining copies it.
LONGEST_JOIN = 20_000
_POWER = re.compile(r"\s*[-–−+]?\s*\d")


@dataclass(slots=True)
class Text:
    """A paragraph, a heading or a table row."""

    words: str
    role: Role = Role.SENTENCE
    marks: Marks = ()
    quoted: bool = False
    prospective: bool = False
    extent: str = ""
    columns: str = ""
    indent: tuple[str, ...] = ()

    def with_words(self, words: str) -> Text:
        scope = self.quoted, self.prospective, self.extent
        return Text(words, self.role, self.marks, *scope, self.columns, self.indent)


@dataclass(slots=True)
class Block:
    """A numbered paragraph or a list item, with all that stands under its number."""

    number: str = ""  # as printed: "1.", "(g)", "—"
    label: str = ""  # as cited: "1", "g"; empty where it cannot be cited
    content: list[Block | Text] = field(default_factory=list)


def tidy(text: str) -> str:
    """The text on one line, with single ordinary spaces."""
    if text.isprintable() and "  " not in text:  # as most is, and splitting is slow
        return text.strip()
    return " ".join(text.split())


def unique(marks: Marks | list[Amendment]) -> Marks:
    return tuple(dict.fromkeys(marks)) if len(marks) > 1 else tuple(marks)


def power_sign(pieces: list[str], raised: Iterable[str]) -> str:
    """What must go before raised text, so that ten cubed does not read as 103."""
    follows_digit = bool(pieces) and pieces[-1][-1:].isdigit()
    return "^" if follows_digit and _POWER.match("".join(raised)) else ""


class Ids:
    """Gives out provision ids, numbering any that the publisher repeats."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        uses = self._uses[wanted] = self._uses.get(wanted, 0) + 1
        return wanted if uses == 1 else self.claim(f"{wanted}-n{uses}")
