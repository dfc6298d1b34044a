"""How a lawyer reads a change: its label, its weight and its place in the order."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum

from classifier.prediction import DUTIES, LABELS, Prediction
from regwatch.analysis.report import Report, ReportedChange, Side
from regwatch.law.changes import Kind
from regwatch.law.document import STANDS_ALONE, Role, Statement, is_annexed

type Summary = dict[str, dict[str, int]]

OUTCOMES = ("added", "altered", "removed")
# Below this, a new label is the model hesitating between two and not the law changing its mind.
TURNING_SHIFT = 0.35
VERB = re.compile(
    r"\b(?:shall|must|may|should|is|are|be|required|prohibited|mandatory|permitted)\b",
    re.IGNORECASE,
)
SCOPE = re.compile(
    r"\b[Tt]his (?:Act|Regulation|Directive|Decision|Order|Part|Title|Chapter|Schedule)\b"
    r"[^.;]{0,80}?\b(?:appl(?:y|ies)|extends?)\b"
    r"|\b[Tt]hese (?:Regulations|Rules)\b[^.;]{0,80}?\b(?:apply|extend)\b"
)


class Group(IntEnum):
    """The one order in which changes are read. It never hides any."""

    NEW_DUTY = 1
    COMMENCED_DUTY = 2
    ALTERED_DUTY = 3
    REMOVED_DUTY = 4
    LOST_PERMISSION = 5
    DEFINITION = 6
    SCOPE = 7
    ANNEX = 8
    OTHER = 9
    MOVED = 10
    MINOR = 11

    @property
    def title(self) -> str:
        return TITLES[self]

    @property
    def is_duty(self) -> bool:
        return self <= Group.REMOVED_DUTY


TITLES = {
    Group.NEW_DUTY: "New duties",
    Group.COMMENCED_DUTY: "Duties now in force",
    Group.ALTERED_DUTY: "Altered duties",
    Group.REMOVED_DUTY: "Removed duties",
    Group.LOST_PERMISSION: "Lost permissions",
    Group.DEFINITION: "Definitions",
    Group.SCOPE: "Scope",
    Group.ANNEX: "Annexes and schedules",
    Group.OTHER: "Other changes",
    Group.MOVED: "Moved or renumbered",
    Group.MINOR: "Punctuation only",
}


def shown_label(statement: Statement, prediction: Prediction, correction: str = "") -> str:
    return correction or (prediction.label if can_bind(statement) else "none")


def side(statement: Statement, prediction: Prediction, correction: str = "") -> Side:
    label = shown_label(statement, prediction, correction)
    return Side(statement, prediction, label, corrected=bool(correction))


def is_duty(side: Side | None) -> bool:
    """An obligation or a prohibition, or likely enough to be put forward as one."""
    if side is None:
        return False
    possible = side.prediction.duty and not side.corrected and can_bind(side.statement)
    return side.label in DUTIES or possible


def leading_label(change: ReportedChange) -> str:
    """The label to show first: the new one, unless a duty or every effect has gone."""
    labels = [side.label for side in _telling(change)]
    duties = [label for label in labels if label in DUTIES]
    effects = [label for label in labels if label != "none"]
    return (duties or effects or labels)[0]


def shift(change: ReportedChange) -> float:
    """How much probability moved, from 0 to 1. A missing statement has no legal effect."""
    old, new = _probabilities(change.old), _probabilities(change.new)
    return min(1.0, sum(abs(new.get(label, 0) - old.get(label, 0)) for label in LABELS) / 2)


def frames_list(change: ReportedChange) -> bool:
    """A heading, lead-in or closing that came or went with items, whose text repeats it."""
    whole = change.kind in (Kind.ADDED, Kind.REMOVED, Kind.COMMENCED)
    return whole and _sides(change)[0].statement.role not in STANDS_ALONE


def group(change: ReportedChange, provision_id: str = "") -> Group:
    if change.minor:
        return Group.MINOR
    if change.kind is Kind.MOVED:
        return Group.ANNEX if _changed_table(change) else Group.MOVED
    if any(map(is_duty, _telling(change))):
        return _duty_group(change)
    gone = change.new is None or _turned(change)
    if gone and change.old and change.old.label == "permission":
        return Group.LOST_PERMISSION
    statements = [side.statement for side in _sides(change)]
    signals = {signal.name for signal in change.signals}
    if "definition" in signals or any(statement.defines for statement in statements):
        return Group.DEFINITION
    if "extent" in signals or any(
        SCOPE.search(statement.text) and can_bind(statement) for statement in statements
    ):
        return Group.SCOPE
    if statements[0].role is Role.ROW or is_annexed(provision_id):
        return Group.ANNEX
    return Group.OTHER


def grouped(report: Report) -> dict[Group, list[tuple[int, ReportedChange]]]:
    """A report's changes in the order to read them, each with its number in the act's order."""
    groups: dict[Group, list[tuple[int, ReportedChange]]] = {}
    changes = ((p.id, change) for p in report.provisions for change in p.changes)
    for number, (provision_id, change) in enumerate(changes, 1):
        groups.setdefault(group(change, provision_id), []).append((number, change))
    return dict(sorted(groups.items()))


def summarise(changes: Iterable[ReportedChange]) -> Summary:
    """Counts for every label. A duty that commences is added; one that turns is removed too."""
    summary = {label: dict.fromkeys(OUTCOMES, 0) for label in LABELS}
    counted = [c for c in changes if not c.minor and c.kind is not Kind.MOVED]
    repeated = _repeated_by_items(counted)
    for change in counted:
        if frames_list(change):
            if not repeated(change):
                summary[leading_label(change)]["altered"] += 1
        elif change.new and _commenced(change):
            summary[change.new.label]["added"] += 1
        elif change.old and change.new and not _turned(change):
            summary[leading_label(change)]["altered"] += 1
        else:
            if change.old:
                summary[change.old.label]["removed"] += 1
            if change.new:
                summary[change.new.label]["added"] += 1
    return summary


def in_words(summary: Summary) -> str:
    """As in "2 obligations added and 1 altered; 1 permission removed; 3 other changes"."""
    phrases = []
    for label in LABELS[:-1]:
        counts = [(n, outcome) for outcome in OUTCOMES if (n := summary[label][outcome])]
        if counts:
            (n, outcome), *rest = counts
            parts = [
                f"{_count(n, label)} {outcome}",
                *(f"{n} {outcome}" for n, outcome in rest),
            ]
            phrases.append(" and ".join(filter(None, (", ".join(parts[:-1]), parts[-1]))))
    if others := sum(summary["none"].values()):
        phrases.append(_count(others, "other change" if phrases else "change"))
    return "; ".join(phrases) or "No change of substance"


def _repeated_by_items(changes: list[ReportedChange]) -> Callable[[ReportedChange], bool]:
    """Tells the frame of a whole new list from new closing words, which alter an old one."""
    statements = [(change.kind, _sides(change)[0].statement) for change in changes]
    led = {(kind, s.lead_in) for kind, s in statements if s.role is not Role.CLOSING}
    leading = {(kind, s.with_lead_in) for kind, s in statements if s.role is Role.LEAD_IN}

    def repeated(change: ReportedChange) -> bool:
        statement = _sides(change)[0].statement
        if statement.role is Role.CLOSING:
            return (change.kind, statement.lead_in) in leading
        return statement.role is Role.HEADING or (change.kind, statement.with_lead_in) in led

    return repeated


def _duty_group(change: ReportedChange) -> Group:
    if is_duty(change.new):
        if _commenced(change):
            return Group.COMMENCED_DUTY
        if change.old is None or _turned(change):
            return Group.NEW_DUTY
    elif change.new is None or _turned(change):
        return Group.REMOVED_DUTY
    return Group.ALTERED_DUTY


def _turned(change: ReportedChange) -> bool:
    """Whether the statement is now of another kind, as when a permission becomes a duty."""
    old, new = change.old, change.new
    if not (old and new) or old.label == new.label:
        return False
    reworded = any(signal.name in ("modal", "negation") for signal in change.signals)
    # A correction of one wording says that the model was wrong, not that the law turned.
    return reworded or (old.corrected and new.corrected) or shift(change) >= TURNING_SHIFT


def _telling(change: ReportedChange) -> list[Side]:
    """The sides, the new first. Corrected new words speak for the old, unless the law turned."""
    if change.new and change.new.corrected and not _turned(change):
        return [change.new]
    return _sides(change)


def _commenced(change: ReportedChange) -> bool:
    old, new = change.old, change.new
    return bool(old and new and old.statement.prospective and not new.statement.prospective)


def _changed_table(change: ReportedChange) -> bool:
    """A row takes its meaning from the table that it stands in."""
    statements = [side.statement for side in _sides(change)]
    tables = {s.path[:-1] if s.number else s.path for s in statements}
    return statements[0].role is Role.ROW and len(tables) > 1


def can_bind(statement: Statement) -> bool:
    """Headings and quoted text cannot, nor can a row with no verb, such as "No | Country"."""
    if statement.role is Role.ROW and not VERB.search(statement.text):
        return False
    return not statement.quoted and statement.role is not Role.HEADING


def _sides(change: ReportedChange) -> list[Side]:
    return [side for side in (change.new, change.old) if side]


def _probabilities(side: Side | None) -> dict[str, float]:
    return side.prediction.probabilities if side and can_bind(side.statement) else {"none": 1.0}


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
