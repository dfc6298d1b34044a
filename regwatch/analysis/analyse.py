"""Compare two documents and classify what changed."""

from collections.abc import Callable, Mapping, Sequence

from classifier.prediction import Prediction
from regwatch.analysis.reading import is_duty, side
from regwatch.analysis.report import Report, ReportedChange, ReportedProvision
from regwatch.law.changes import Change
from regwatch.law.comparison import compare
from regwatch.law.document import Document

type Predict = Callable[[Sequence[str]], Sequence[Prediction]]


def analyse(old: Document, new: Document, predict: Predict, model: str) -> Report:
    """One call of `predict` scores both sides, so every shift comes from one model."""
    comparison = compare(old, new)
    texts = list(
        dict.fromkeys(
            statement.text
            for provision in comparison.provisions
            for change in provision.changes
            for statement in (change.old, change.new, *change.users)
            if statement
        )
    )
    predictions = dict(zip(texts, predict(texts), strict=True)) if texts else {}
    return Report(
        act=new.act or old.act,
        title=new.title or old.title,
        old_version=old.version,
        new_version=new.version,
        model=model,
        provisions=tuple(
            ReportedProvision(
                id=provision.id,
                kind=provision.kind,
                citation=provision.citation,
                heading=provision.heading,
                changes=tuple(_classified(change, predictions) for change in provision.changes),
                old_id=provision.old_id,
                amendments=provision.amendments,
            )
            for provision in comparison.provisions
        ),
        applies_from=new.applies_from,
        repealed=comparison.repealed,
    )


def _classified(change: Change, predictions: Mapping[str, Prediction]) -> ReportedChange:
    users = (side(user, predictions[user.text]) for user in change.users)
    return ReportedChange(
        kind=change.kind,
        old=side(change.old, predictions[change.old.text]) if change.old else None,
        new=side(change.new, predictions[change.new.text]) if change.new else None,
        redline=change.redline,
        signals=change.signals,
        minor=change.minor,
        amendments=change.amendments,
        affected=tuple(filter(is_duty, users)),
        moved_to=change.moved_to,
    )
