"""A report as plain values, ready for JSON."""

from collections.abc import Iterable
from typing import Any

from regwatch.analysis.reading import group, leading_label, shift, summarise
from regwatch.analysis.report import Report, ReportedChange, ReportedProvision, Side
from regwatch.law.document import Amendment

type Values = dict[str, Any]


def as_values(report: Report) -> Values:
    return {
        "act": report.act,
        "title": report.title,
        "old_version": report.old_version,
        "new_version": report.new_version,
        "applies_from": report.applies_from and report.applies_from.isoformat(),
        "repealed": report.repealed,
        "model": report.model,
        "summary": summarise(report.changes),
        "provisions": [_provision(provision) for provision in report.provisions],
    }


def _provision(provision: ReportedProvision) -> Values:
    return {
        "id": provision.id,
        "kind": provision.kind,
        "old_id": provision.old_id or None,
        "citation": provision.citation,
        "heading": provision.heading,
        **_amendments(provision.amendments),
        "changes": [change_values(change, provision.id) for change in provision.changes],
    }


def change_values(change: ReportedChange, provision_id: str) -> Values:
    return {
        "kind": change.kind,
        "label": leading_label(change),
        "group": group(change, provision_id).name.lower().replace("_", "-"),
        "minor": change.minor,
        "shift": round(shift(change), 4),
        "moved_to": change.moved_to or None,
        "signals": list(dict.fromkeys(signal.name for signal in change.signals)),
        "signal_details": [signal._asdict() for signal in change.signals],
        **_amendments(change.amendments),
        "old": change.old and _side(change.old),
        "new": change.new and _side(change.new),
        "redline": [span._asdict() for span in change.redline],
        "affected": [
            {"citation": side.statement.citation, "text": side.statement.text, "label": side.label}
            for side in change.affected
        ],
    }


def _side(side: Side) -> Values:
    statement = side.statement
    return {
        "text": statement.text,
        "label": side.label,
        "probabilities": side.prediction.probabilities,
        "uncertain": side.prediction.uncertain,
        "citation": statement.citation,
        "role": statement.role,
        "quoted": statement.quoted,
        "prospective": statement.prospective,
        "extent": statement.extent or None,
    }


def _amendments(marks: Iterable[Amendment]) -> Values:
    details = [
        {
            "instrument": mark.instrument,
            "location": mark.location or None,
            "commenced": mark.commenced and mark.commenced.isoformat(),
        }
        for mark in marks
    ]
    instruments = dict.fromkeys(detail["instrument"] for detail in details)
    return {"amended_by": list(filter(None, instruments)), "amendments": details}
