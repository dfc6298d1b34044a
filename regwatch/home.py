"""Opening the home folder, and the address that links to the site begin with."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from filelock import FileLock, Timeout

DEFAULT_PORT = 8000


def set_up() -> None:
    """Set Django up, and leave the database as it is."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "regwatch.settings")
    django.setup()


def open_home() -> None:
    """Set Django up, creating the home and migrating its database where needed."""
    set_up()
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    with _migrating_alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("createcachetable", verbosity=0)
            call_command("migrate", verbosity=0, skip_checks=True)


def remember_port(port: int) -> None:
    """Let other commands, such as `poll`, link their emails to the running site."""
    _port_file().write_text(str(port))


def site_url(path: str = "") -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    port = _port_file().read_text() if _port_file().exists() else DEFAULT_PORT
    return f"http://127.0.0.1:{port}{path}"


@contextmanager
def sole_use() -> Iterator[None]:
    """Held by `serve`, so that neither a second one nor a restore can run beside it."""
    try:
        lock = FileLock(settings.HOME / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise RuntimeError(f"it is already running on {settings.HOME}") from None
    with lock:
        yield


@contextmanager
def _migrating_alone() -> Iterator[None]:
    from django.db import connection

    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "migrate.lock"):
            yield
        return
    # Machines that start together share a database, but no disk.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('regwatch migrations'))")
        yield
        cursor.execute("SELECT pg_advisory_unlock(hashtext('regwatch migrations'))")


def _port_file() -> Path:
    return Path(settings.HOME, "port")
