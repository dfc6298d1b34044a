"""Inserting rows by the thousand."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import connection, models

from regwatch.batches import batches


def insert(
    model: type[models.Model], rows: Iterable[Mapping[str, Any]], *, skip_known: bool = False
) -> None:
    """As `bulk_create`, without a model instance for each row, which costs more than storing it.

    Each row gives every column but the id, as a number, a string, None or the value of a JSON
    field. `skip_known` leaves out those that a unique constraint would refuse.
    """
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = [(field.attname, isinstance(field, models.JSONField)) for field in fields]
    quote = connection.ops.quote_name
    names = ", ".join(quote(name) for name, _ in columns)
    marks = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in batches(rows, 500):
            cursor.execute(
                f"INSERT INTO {quote(model._meta.db_table)} ({names})"
                f" VALUES {', '.join([marks] * len(batch))}"
                f"{' ON CONFLICT DO NOTHING' if skip_known else ''}",
                [
                    json.dumps(row[name]) if is_json and row[name] is not None else row[name]
                    for row in batch
                    for name, is_json in columns
                ],
            )
