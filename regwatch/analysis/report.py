"""A report as a value: what the command prints, the site stores and the exports write."""

from dataclasses import dataclass
from datetime import date

from classifier.prediction import Prediction
from regwatch.law.changes import Kind, Signal, Span
from regwatch.law.document import Amendment, Statement


@dataclass(frozen=True, slots=True)
class Side:
    """A statement before or after a change."""

    statement: Statement
    prediction: Prediction  # always the model's own
    label: str  # what readers are shown: a correction, `none` for quoted text, or the model's
    corrected: bool = False  # a person chose the label


@dataclass(frozen=True, slots=True)
class ReportedChange:
    kind: Kind
    old: Side | None
    new: Side | None
    redline: tuple[Span, ...]
    signals: tuple[Signal, ...] = ()
    minor: bool = False
    amendments: tuple[Amendment, ...] = ()
    affected: tuple[Side, ...] = ()  # untouched duties that use a changed definition
    moved_to: str = ""  # in the provision that a statement left: the id of the one it went to


@dataclass(frozen=True, slots=True)
class ReportedProvision:
    id: str
    kind: Kind
    citation: str
    heading: str
    changes: tuple[ReportedChange, ...]
    old_id: str = ""
    amendments: tuple[Amendment, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    act: str
    title: str
    old_version: str
    new_version: str
    model: str
    provisions: tuple[ReportedProvision, ...]
    applies_from: date | None = None
    repealed: bool = False

    @property
    def changes(self) -> list[ReportedChange]:
        return [change for provision in self.provisions for change in provision.changes]
