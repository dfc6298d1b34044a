"""Storing versions from files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from regwatch.jobs.assistant import assisted, report_on
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.models import Job
from regwatch.jobs.register import update_register
from regwatch.jobs.report import report
from regwatch.jobs.rescore import catch_up
from regwatch.jobs.runner import drain
from regwatch.law import UnreadableDocument, read, snapshot_of

MANY_FILES = 100  # fewer would not repay a second process its start and its memory


def import_files(files: Sequence[Path]) -> Iterator[tuple[Path, str | Exception]]:
    """What became of each file. One that is refused does not stop the others."""
    catch_up()
    acts, previous = set(), None
    long = len(files) >= MANY_FILES and os.cpu_count() != 1
    with assisted() if long else nullcontext(report_on) as finish:
        for file in files:
            try:
                data = snapshot_of(file)
                document = read(data)
                version = version_for(document)
            except (UnreadableDocument, OSError) as error:
                yield file, error
                continue
            if previous and previous != version.act_id:
                finish(previous)  # now, while that act's documents are still in memory
            previous = version.act_id
            acts.add(version.act_id)
            done = "stored" if ingest(version, data, document) else "already stored"
            yield file, f"{done} as {document.act}, version {document.version}"
        drain(report, update_register)
    for job in Job.objects.filter(task=report.name).exclude(error=""):
        if job.subject in acts:
            raise RuntimeError(f"the files are stored, but a report failed: {job.error}")
