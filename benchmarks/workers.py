"""Real acts' histories, loaded from a stand-in for EUR-Lex by real processes: time and memory.

    python -m benchmarks.workers [--workers 2 | --single] [--versions 600]

Workers and beat get a database of their own on DATABASE_URL's PostgreSQL server, and use REDIS_URL.
--single is `regwatch serve` on SQLite, with someone reading reports meanwhile.
"""

import argparse
import csv
import os
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from benchmarks.ledger import Ledger
from benchmarks.memory import peak
from tests.processes import Installation, scratch_database
from tests.standins import EurLexStandIn

CORPUS = Path(os.environ["REGWATCH_CORPUS"])
STAGES = 5
UNFINISHED = (
    "acts_act WHERE listed IS NULL",
    "acts_version WHERE state = 'waiting'",
    "jobs_job WHERE task = 'report'",
)


def some_acts(versions):
    """Amended acts at random, until they have so many versions with a text between them."""
    with (CORPUS / "eu/derived/versions.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    sizes = Counter(row["base_celex"] for row in rows if row["xhtml_here"] or row["formex_here"])
    amended = sorted(act for act, size in sizes.items() if size > 1 and act.startswith("3"))
    random.Random(0).shuffle(amended)
    chosen = {}
    while amended and sum(chosen.values()) < versions:
        act = amended.pop()
        chosen[act] = sizes[act]
    return chosen


def load(site, processes, total, reader):
    """Each process's peak memory in each stage of the work."""
    ledger, peaks = Ledger(site, [], {}), []
    ledger.connect()
    while any(map(ledger.count, UNFINISHED)):
        assert all(process.poll() is None for process in processes), site.log
        assert not ledger.count("jobs_job WHERE error <> ''"), site.log
        done = ledger.count("acts_version WHERE text_from_id IS NOT NULL")
        if len(peaks) + 1 <= min(STAGES * done / total, STAGES - 1):
            peaks.append(list(map(peak, processes)))
        if reader and (latest := ledger.sql("SELECT max(id) FROM reports_report")[0][0]):
            reader.get(f"{site.url}/reports/{latest}/").raise_for_status()
        time.sleep(1)
    stored = ledger.count("acts_version WHERE text_from_id IS NOT NULL")
    return stored, ledger.reported(), [*peaks, list(map(peak, processes))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--single", action="store_true")
    parser.add_argument("--versions", type=int, default=600)
    options = parser.parse_args()
    acts = some_acts(options.versions)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        eurlex = stack.enter_context(EurLexStandIn())
        for act in acts:
            eurlex.publish_corpus(CORPUS, act)
        settings = {"REGWATCH_EURLEX_URL": eurlex.url, "PYTHONPATH": str(Path.cwd())}
        if not options.single:
            database = stack.enter_context(scratch_database(os.environ["DATABASE_URL"]))
            settings |= {"DATABASE_URL": database, "REDIS_URL": os.environ["REDIS_URL"]}
        site = stack.enter_context(Installation(folder, **settings))
        if options.single:
            reader = site.sign_up(site.start_site())
            processes = [site.site]
        else:
            site.run("status")
            site.start("beat")
            reader, processes = None, [site.start("worker") for _ in range(options.workers)]
        site.run("watch", *acts)
        start = time.perf_counter()
        versions, reports, peaks = load(site, processes, sum(acts.values()), reader)
        print(
            f"{len(acts)} acts, {versions} versions, {reports} reports: "
            f"{time.perf_counter() - start:.0f} s"
        )
        for each in zip(*peaks, strict=True):
            print("peak MB in each fifth of the work:", *each)


if __name__ == "__main__":
    main()
