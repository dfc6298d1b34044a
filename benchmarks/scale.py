"""The whole corpus through the real pipeline, and then copies of it under new identifiers.

    python -m benchmarks.scale HOME [--copies 9]

DATABASE_URL chooses the database. Run it again on the same HOME to add copies.
"""

import argparse
import math
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

from tqdm import tqdm

from regwatch.garbage import collect_seldom
from regwatch.home import open_home


def corpus_files():
    corpus = Path(os.environ["REGWATCH_CORPUS"])
    return sorted([*corpus.glob("eu/acts/*/*"), *corpus.glob("uk/clml/*/*.xml")])


def import_corpus():
    start = time.perf_counter()
    command = [sys.executable, "-m", "regwatch", "import", *corpus_files()]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    refused = sum(": refused: " in line for line in lines)
    print(
        f"import: {len(lines) - refused} files stored and {refused} refused in "
        f"{time.perf_counter() - start:.0f} s ({used.ru_utime + used.ru_stime:.0f} s of CPU), "
        f"peak {used.ru_maxrss / 1024:.0f} MB"
    )


def copy_act(act_id, numbers):
    """Store the act's snapshots again as other acts', and make their reports.

    Each snapshot is read once for all its copies; the rest is what a fetched version goes through.
    """
    from regwatch.acts import store
    from regwatch.acts.models import Act
    from regwatch.jobs.ingest import ingest
    from regwatch.jobs.models import Job
    from regwatch.jobs.runner import run_next

    store._documents.clear()
    store._STATEMENTS_KEPT = math.inf
    act = Act.objects.get(pk=act_id)
    texts = {
        version: [(s.data, store.document_of(s)) for s in version.snapshots.all()]
        for version in act.versions.all()
    }
    for number in numbers:
        copy = Act.objects.create(identifier=f"{act.identifier}(copy{number})", source=act.source)
        for version, snapshots in texts.items():
            twin = copy.versions.create(name=version.name, applies_from=version.applies_from)
            for data, document in snapshots:
                ingest(twin, data, document)
        run_next(Job.objects.filter(task="report", subject=copy.pk))


def add_copies(copies):
    from django.db import connection

    from regwatch.acts.models import Act

    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # in case this server has autovacuum off
    originals = list(Act.objects.exclude(identifier__contains="(copy").values_list("pk", flat=True))
    first = Act.objects.count() // len(originals)
    collect_seldom()
    start = time.perf_counter()
    for act in tqdm(originals, mininterval=30):
        copy_act(act, range(first, first + copies))
    print(f"{copies} copies: {time.perf_counter() - start:.0f} s")


def describe():
    from django.db import connection
    from django.db.models import Sum
    from django.db.models.functions import Length

    from regwatch.acts.models import Act, Part, Snapshot, Statement, Version
    from regwatch.jobs.models import Job
    from regwatch.labels.models import Prediction
    from regwatch.reports.models import Change, Report

    for model in (Act, Version, Snapshot, Report, Change, Statement, Prediction):
        print(f"{model.__name__:12}{model.objects.count():>10,}")
    held = Part.objects.filter(provision__placements__isnull=False).count()
    failed = Job.objects.exclude(error="").count()
    print(f"statements in all versions: {held:,}; failed jobs: {failed}")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        size = cursor.fetchone()[0]
    snapshots = Snapshot.objects.aggregate(size=Sum(Length("compressed")))["size"]
    print(
        f"{connection.vendor}: {size / 1e6:,.0f} MB, of which snapshots {snapshots / 1e6:,.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("--copies", type=int, default=0)
    options = parser.parse_args()
    os.environ["REGWATCH_HOME"] = options.home
    open_home()
    from regwatch.acts.models import Act

    if not Act.objects.exists():
        import_corpus()
    if options.copies:
        add_copies(options.copies)
    describe()


if __name__ == "__main__":
    main()
