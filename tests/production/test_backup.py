"""Backing up and restoring, with the real commands."""

import json
import os
import sqlite3
import subprocess
import threading
import zipfile
from contextlib import closing

import pytest

from regwatch import example
from tests.processes import Installation, scratch_database

# What a few days of use leave behind.
FURNISH = """
from regwatch.home import open_home; open_home()
import classifier
from regwatch.accounts.links import add_person
from regwatch.acts.models import Act, Statement, Version
from regwatch.jobs.corrections import correct
from regwatch.jobs.deliver import deliver_now
from regwatch.jobs.report import report
from regwatch.labels.registry import register
admin = add_person("ada@example.com", "Adá", "admin", "correct horse battery")
Act.objects.update(watched=True)
Version.objects.update(news=True)
report.run(Act.objects.get().pk)
deliver_now()
correct({Statement.objects.last(): "power"}, admin)
register("retrained", classifier.SHIPPED)
"""


def installation(folder, **environment):
    folder.mkdir(exist_ok=True)
    return Installation(folder, **environment)


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows(file):
    tables = {name: data for name, data in members(file).items() if name.endswith(".jsonl")}
    return {name: [json.loads(line) for line in data.splitlines()] for name, data in tables.items()}


def rewritten(source, target, **changes):
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in members(source).items():
            archive.writestr(name, changes.get(name, bytes)(data))
    return target


def searchable(site):
    with closing(sqlite3.connect(site.folder / "home/regwatch.sqlite3")) as database:
        return database.execute("SELECT 1 FROM statement_search('shall')").fetchone()


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """An installation in use, and its `backup`."""
    with installation(tmp_path_factory.mktemp("old")) as old:
        files = []
        for name, data in example.eu_versions("32099R0001").items():
            files.append(old.folder / f"{name}.xml")
            files[-1].write_bytes(data)
        old.run("import", *files)
        subprocess.run([old.program[0], "-c", FURNISH], env=old.environment, check=True)
        old.backup = old.folder / "backup.zip"
        assert "1 act, 4 versions, 3 reports, 1 user" in old.run("backup", old.backup).stdout
        yield old


def assert_restores_everything(old, new):
    new.run("restore", old.backup)
    new.run("backup", "again.zip")
    before = rows(old.backup)
    for table in ("acts.snapshot", "labels.modelpiece", "alerts.email", "audit.entry"):
        assert before[f"{table}.jsonl"]
    assert rows(new.folder / "again.zip") == before
    assert members(new.folder / "again.zip")["secret-key"] == members(old.backup)["secret-key"]
    new.run("watch", "32099R0002")  # new rows find free ids
    assert "in use" in new.run("restore", old.backup, status=1).stderr


def test_a_restore_carries_every_row_and_the_secret_key_and_never_overwrites(old, tmp_path):
    with installation(tmp_path) as new:
        assert_restores_everything(old, new)
    assert searchable(new)


@pytest.mark.services
def test_a_restore_carries_everything_from_sqlite_to_postgresql(old, tmp_path):
    with (
        scratch_database(os.environ["DATABASE_URL"]) as url,
        installation(tmp_path, DATABASE_URL=url) as new,
    ):
        new.status()  # merely having been opened does not make it a database in use
        assert_restores_everything(old, new)


def test_a_backup_is_private_and_never_overwrites_a_file(old):
    size = old.backup.stat().st_size
    assert "exists" in old.run("backup", old.backup, status=1).stderr
    assert old.backup.stat().st_size == size and old.backup.stat().st_mode & 0o077 == 0


def test_a_bad_backup_is_refused_and_an_earlier_releases_is_brought_up_to_date(old, tmp_path):
    def before_the_search_index(data):
        manifest = json.loads(data)
        steps = manifest["migrations"]
        steps.remove(next(step for step in steps if step[0] == "web" and "manual" in step[1]))
        return json.dumps(manifest)

    older = {"manifest.json": before_the_search_index}
    earlier = rewritten(old.backup, tmp_path / "earlier.zip", **older)
    cut = tmp_path / "cut.zip"
    cut.write_bytes(earlier.read_bytes()[:-100])
    short = {"reports.change.jsonl": lambda data: data.split(b"\n", 1)[1]}
    garbled = {"acts.act.jsonl": lambda data: data.replace(b"+00:00", b"+zz:00")}
    later = {"manifest.json": lambda data: data.replace(b"0001_initial", b"9999_later", 1)}
    refusals = {
        cut: "damaged",
        rewritten(earlier, tmp_path / "short.zip", **short): "rows of reports.change",
        rewritten(earlier, tmp_path / "garbled.zip", **garbled): "damaged",
        rewritten(earlier, tmp_path / "later.zip", **later): "later release",
    }
    with installation(tmp_path) as new:
        for file, cause in refusals.items():
            (line,) = new.run("restore", file, status=1).stderr.splitlines()
            assert cause in line
        command = [*new.program, "restore", "-"]
        subprocess.run(command, env=new.environment, input=earlier.read_bytes(), check=True)
    assert searchable(new)


def test_a_backup_made_while_others_write_is_of_one_moment_and_stops_nobody(old, tmp_path):
    """Each transaction raises two counters, whose tables are read a while apart."""
    finished = threading.Event()
    file = old.folder / "home/regwatch.sqlite3"
    refused = []

    def write():
        with closing(sqlite3.connect(file, timeout=0.5)) as database:
            while not finished.wait(0.002):
                try:
                    with database:
                        database.execute("UPDATE acts_act SET failures = failures + 1")
                        database.execute("UPDATE alerts_email SET failures = failures + 1")
                except sqlite3.OperationalError as error:
                    refused.append(error)

    writer = threading.Thread(target=write)
    writer.start()
    command = [*old.program, "backup", "-"]
    try:
        piped = subprocess.run(command, env=old.environment, stdout=subprocess.PIPE, check=True)
    finally:
        finished.set()
        writer.join()
    (tmp_path / "live.zip").write_bytes(piped.stdout)

    before, after = rows(old.backup), rows(tmp_path / "live.zip")
    counts = [
        [now for was, now in zip(before[name][0], after[name][0], strict=True) if was != now]
        for name in ("acts.act.jsonl", "alerts.email.jsonl")
    ]
    assert counts[0] and counts[0] == counts[1] and not refused
