"""Backing up and restoring a whole installation, on either database.

A backup is a zip file: a manifest, the home's secret key, and each table as one JSON array a
line. Snapshots and trained models are rows like any other.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.template.defaultfilters import pluralize
from django.utils import timezone

from regwatch import __version__
from regwatch.home import open_home

FORMAT = "regwatch backup 1"
BATCH_ROWS, BATCH_BYTES = 500, 4 * 2**20
# What regwatch writes merely by starting. A row in any other table is somebody's work.
SCAFFOLDING = {
    "auth.permission",
    "contenttypes.contenttype",
    "jobs.job",
    "labels.modelpiece",
    "labels.trainedmodel",
    "sessions.session",
}
# A member's checksum is checked only at its end, so a damaged row may be read first.
_DAMAGE = (BadZipFile, EOFError, KeyError, TypeError, ValidationError, ValueError, zlib.error)

Table = type[models.Model]
type Counts = dict[str, int]


class BackupError(Exception):
    """Nothing was changed. The message names the cause."""


def back_up(file: IO[bytes]) -> Counts:
    """The database as it stood at one moment, while regwatch goes on running."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, _one_moment():
        counts = {table._meta.label_lower: _dump(table, archive) for table in _tables(apps)}
        manifest = {
            "format": FORMAT,
            "release": __version__,
            "made": timezone.now().isoformat(),
            "migrations": sorted(MigrationExecutor(connection).loader.graph.nodes),
            "rows": counts,
        }
        archive.writestr("manifest.json", json.dumps(manifest, indent=1))
        # One that is given in the environment stays in the keeping of whoever gave it.
        key = settings.HOME / "secret-key"
        if key.exists():
            archive.writestr("secret-key", key.read_bytes())
    return counts


def restore(file: IO[bytes]) -> Counts:
    """Into a database that holds nobody's work, wholly or not at all."""
    try:
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
                raise BackupError("it is not a backup that this release of regwatch can read")
            key = archive.read("secret-key") if "secret-key" in archive.namelist() else None
            _load_all(_tables(_migrated_like(manifest)), archive, manifest["rows"])
    except _DAMAGE as error:
        raise BackupError(f"it is damaged, or not a regwatch backup: {error}") from error
    if key:
        (settings.HOME / "secret-key").touch(mode=0o600)
        (settings.HOME / "secret-key").write_bytes(key)
    open_home()  # an older release's tables are brought up to date
    counts: Counts = manifest["rows"]
    return counts


def in_words(counts: Counts) -> str:
    tables = ("acts.act", "acts.version", "reports.report", "accounts.user")
    return ", ".join(f"{counts[t]} {t.partition('.')[2]}{pluralize(counts[t])}" for t in tables)


def _tables(registry: Apps) -> list[Table]:
    found = registry.get_models(include_auto_created=True)
    return [table for table in found if table._meta.managed and not table._meta.proxy]


def _fields(table: Table) -> list[models.Field[Any, Any]]:
    # By name, as a model and its migrations may list them in different orders.
    stored = [field for field in table._meta.fields if not field.generated]
    return sorted(stored, key=lambda field: field.attname)


@contextmanager
def _one_moment() -> Iterator[None]:
    # Not atomic(), which on SQLite would keep every writer waiting.
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _dump(table: Table, archive: ZipFile) -> int:
    fields = _fields(table)
    large = any(isinstance(field, models.BinaryField) for field in fields)
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    encode, count = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode, 0
    with archive.open(f"{table._meta.label_lower}.jsonl", "w", force_zip64=True) as member:
        for row in rows.iterator(chunk_size=2 if large else 500):
            member.write(f"{encode(row)}\n".encode())
            count += 1
    return count


def _as_text(value: bytes | memoryview | date | UUID) -> str:
    """In the forms that each field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else str(value)


def _migrated_like(manifest: dict[str, Any]) -> Apps:
    """Give the database the tables of the release that made the backup, and return their models."""
    executor = MigrationExecutor(connection)
    wanted = [(app, name) for app, name in manifest["migrations"]]
    if not set(wanted) <= set(executor.loader.graph.nodes):
        raise BackupError(f"it was made by a later release, {manifest['release']}: upgrade first")
    if not set(executor.loader.applied_migrations) <= set(wanted):
        raise BackupError(
            f"it was made by an earlier release, {manifest['release']}, so it needs a new home or"
            " database that regwatch has never opened"
        )
    graph, applied = executor.loader.graph, executor.loader.applied_migrations
    order = dict.fromkeys(step for node in wanted for step in graph.forwards_plan(node))
    call_command("createcachetable", verbosity=0)
    executor.migrate(wanted, [(graph.nodes[step], False) for step in order if step not in applied])
    return executor.loader.project_state(wanted).apps


@transaction.atomic
def _load_all(tables: list[Table], archive: ZipFile, counts: Counts) -> None:
    names = [connection.ops.quote_name(table._meta.db_table) for table in tables]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
        for table, name in zip(tables, names, strict=True):
            if table._meta.label_lower in SCAFFOLDING:
                cursor.execute(f"DELETE FROM {name}")
            elif table._base_manager.exists():
                raise BackupError(
                    "this database is in use, and a restore never overwrites one: point"
                    " REGWATCH_HOME, or DATABASE_URL, at a new one"
                )
        for table in tables:
            label = table._meta.label_lower
            with archive.open(f"{label}.jsonl") as lines:
                if _load(table, lines) != counts[label]:
                    raise BackupError(f"it is damaged: rows of {label} are missing")
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _load(table: Table, lines: Iterable[bytes]) -> int:
    # Not bulk_create(), which would stamp today's date over some of the stored ones.
    fields, quote, count = _fields(table), connection.ops.quote_name, 0
    columns = ", ".join(quote(str(field.column)) for field in fields)
    row = f"({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for batch in _by_size(lines):
            values = [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for line in batch
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
            rows = ", ".join([row] * len(batch))
            cursor.execute(
                f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES {rows}", values
            )
            count += len(batch)
    return count


def _by_size(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size >= BATCH_BYTES or len(batch) == BATCH_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
