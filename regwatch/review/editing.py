"""Merging the edits of people who work on one row at the same time.

An editor sends only the fields that they changed, with the revision that they were looking at.
A field that someone else has changed since is left alone, and the editor is told.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import Manager

from regwatch.accounts.models import User
from regwatch.review.models import Shared


@dataclass
class Outcome:
    done: list[str] = field(default_factory=list)  # as sentences for the trail
    refused: list[str] = field(default_factory=list)  # as sentences for the editor


def merge(row: Shared, values: Mapping[str, Any], seen: int, by: User) -> Outcome:
    """Change the row in memory. The caller holds its lock, and saves it."""
    outcome, changed = Outcome(), []
    for name, value in values.items():
        current = getattr(row, name)
        if current == value:
            continue
        title, before, wanted = _title(row, name), *(_shown(row, name, v) for v in (current, value))
        revision, editor, editor_name = row.edits.get(name, (0, None, ""))
        if revision > seen and editor != by.pk:
            outcome.refused.append(
                f"{editor_name} set the {title} to “{before}” meanwhile,"
                f" so your “{wanted}” was not applied."
            )
        else:
            setattr(row, name, value)
            changed.append(name)
            outcome.done.append(f"{title.capitalize()}: {before} → {wanted}.")
    if changed:
        stamp(row, changed, by)
    return outcome


def save_edits[Row: Shared](table: Manager[Row], rows: Iterable[Row], names: Iterable[str]) -> None:
    """Save what `merge` did. An upsert, as `bulk_update` takes seconds for a thousand rows."""
    fields = [*names, "revision", "edits"]
    table.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields)


def stamp(row: Shared, names: list[str], by: User | None) -> None:
    row.revision += 1
    edit = [row.revision, by and by.pk, str(by or "A change in the law")]
    row.edits |= dict.fromkeys(names, edit)


def _title(row: Shared, name: str) -> str:
    return str(getattr(row._meta.get_field(name), "verbose_name", name))


def _shown(row: Shared, name: str, value: Any) -> str:
    if isinstance(value, date):
        return f"{value.day} {value:%B %Y}"
    choices = dict(getattr(row._meta.get_field(name), "choices", None) or ())
    return str(choices.get(value, value) or "none")
