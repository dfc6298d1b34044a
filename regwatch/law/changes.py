"""What a comparison of two documents finds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from regwatch.law.document import Amendment, Statement


class DifferentActs(ValueError):
    """The two documents are not versions of one act."""


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    MODIFIED = "modified"
    MOVED = "moved"
    COMMENCED = "commenced"


class Edit(StrEnum):
    KEEP = "keep"
    DELETE = "delete"
    INSERT = "insert"


class Span(NamedTuple):
    """A run of a redline. The `old` runs join to the old words, and the `new` to the new.

    A kept run has both, and they differ at most in typography.
    """

    edit: Edit
    old: str
    new: str


class Signal(NamedTuple):
    """One way in which a statement changed, with the words that show it."""

    name: str  # "modal", "negation", "time-limit", "amount", ...
    old: str
    new: str
    direction: str = ""  # "shorter", "higher", "added", ...


@dataclass(frozen=True, slots=True)
class Change:
    """One statement's change. A split or merged sentence has its pieces joined on that side."""

    kind: Kind
    old: Statement | None
    new: Statement | None
    redline: tuple[Span, ...]  # over the statements' `printed` words
    signals: tuple[Signal, ...] = ()
    minor: bool = False  # punctuation alone
    amendments: tuple[Amendment, ...] = ()  # those that made this change
    users: tuple[Statement, ...] = ()  # for a definition: untouched statements that use the term
    moved_to: str = ""  # in the provision that a statement left: the id of the one it went to


@dataclass(frozen=True, eq=False)
class ProvisionChange:
    id: str
    kind: Kind
    citation: str
    heading: str
    describe: Callable[[], tuple[Change, ...]] = field(repr=False)
    old_id: str = ""  # where a moved provision stood
    amendments: tuple[Amendment, ...] = ()

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """Worked out when first read, so that listing the provisions costs no redlines."""
        return self.describe()


@dataclass(frozen=True, slots=True)
class Comparison:
    provisions: tuple[ProvisionChange, ...]  # only those that differ, in reading order
    repealed: bool = False  # the new version is the act's repeal
