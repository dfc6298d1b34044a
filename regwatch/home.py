"""Opening the home folder, and the address that links to the site begin with."""

import os
from pathlib import Path

import django
from django.conf import settings
from filelock import FileLock

DEFAULT_PORT = 8000


def open_home() -> None:
    """Set Django up, creating the home and migrating its database where needed."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "regwatch.settings")
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    with FileLock(settings.HOME / "migrate.lock"):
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


def _port_file() -> Path:
    return Path(settings.HOME, "port")
