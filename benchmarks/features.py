"""Each feature through each interface that it has, on a small act and a large one.

python -m benchmarks.features
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import timedelta
from functools import partial
from pathlib import Path

import classifier
from benchmarks.latency import largest_step
from benchmarks.pages import signed_in
from regwatch.garbage import collect_seldom
from regwatch.home import open_home
from regwatch.law import compare, read, snapshot_of

SMALL, LARGE, WARMING = "32007L0036", "32009L0138", "32014R0600"
SUFFIXES = (".html", ".docx", ".xlsx", ".csv")


def seconds(work, runs=1):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def command(*arguments):
    program = [sys.executable, "-m", "regwatch", *arguments]
    return seconds(partial(subprocess.run, program, check=True, stdout=subprocess.DEVNULL))


def library(old, new):
    data, model = snapshot_of(new), classifier.load()
    before, after = read(snapshot_of(old)), read(data)
    texts = [each.text for provision in after.provisions for each in provision.statements]

    def changes():
        return sum(len(provision.changes) for provision in compare(before, after).provisions)

    print(f"{new.name}: {len(texts):,} statements, {changes():,} changes")
    yield "library: read", seconds(partial(read, data), 3)
    yield "library: compare", seconds(changes, 3)
    yield "library: predict", seconds(partial(model.predict, texts))


def commands(old, new, folder):
    provisions = read(snapshot_of(new)).provisions
    lines = folder / "statements.txt"
    lines.write_text("\n".join(each.text for p in provisions for each in p.statements))
    yield "command: classify", command("classify", lines)
    yield "command: diff", command("diff", old, new)
    for suffix in SUFFIXES:
        yield f"command: diff to {suffix}", command("diff", old, new, "-o", folder / f"r{suffix}")
    yield "command: import", command("import", old, new)


def site(old, new, user):
    """On the act that `commands` has imported."""
    from django.core.files.uploadedfile import SimpleUploadedFile

    from regwatch.acts import store
    from regwatch.jobs import requests
    from regwatch.jobs.runner import drain
    from regwatch.reports.models import Report

    client, report = signed_in(user), Report.objects.current().latest("pk")

    def get(url):
        assert client.get(url).status_code == 200, url

    def upload():
        files = {"old": snapshot_of(old), "new": snapshot_of(new)}
        store._documents.clear()
        client.post(
            "/compare/", {key: SimpleUploadedFile(key, data) for key, data in files.items()}
        )
        drain(requests.compare_requested)
        assert Report.objects.latest("pk").change_count == report.change_count

    def explain():
        get(f"{report.changes.exclude(new=None).last().get_absolute_url()}words/")
        drain(requests.explain)

    url, register = report.get_absolute_url(), f"/acts/{report.act_id}/register"
    yield "page: report", seconds(partial(get, url), 3)
    for suffix in SUFFIXES:
        yield f"page: report as {suffix}", seconds(partial(get, f"{url}export{suffix}"))
    yield (
        "API: 500 changes",
        seconds(partial(get, f"/api/changes/?report={report.pk}&page_size=500"), 3),
    )
    yield "API: register, first time", seconds(partial(get, f"/api{register}/"))
    yield "API: register", seconds(partial(get, f"/api{register}/"), 3)
    for suffix in SUFFIXES[2:]:
        yield f"page: register as {suffix}", seconds(partial(get, register + suffix))
    yield "job: upload and compare", seconds(upload)
    yield "job: words behind a label", seconds(explain)
    yield from emails(report, user)


def emails(report, user):
    from django.utils import timezone

    from regwatch.acts.models import Event
    from regwatch.alerts.announce import announce
    from regwatch.alerts.models import Delivery, Email, Frequency
    from regwatch.alerts.subscriptions import subscribe
    from regwatch.jobs.deliver import deliver_now

    def deliver():
        before = Email.objects.count()
        deliver_now()
        assert Email.objects.count() == before + 1

    subscribe(user, report.act)
    report.event = Event.objects.create(
        key=str(report.pk), kind=Event.Kind.VERSION, act=report.act, version=report.new_version
    )
    report.save()
    announce(report.event)
    yield "email: alert", seconds(deliver)
    Delivery.objects.filter(report=report).update(
        email=None, frequency=Frequency.DAILY, created=timezone.now() - timedelta(days=1)
    )
    yield "email: daily digest", seconds(deliver)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGWATCH_HOME"] = home
        collect_seldom()
        open_home()
        from regwatch.accounts.links import add_person

        user, table = add_person("admin@example.com", "Admin", "admin"), defaultdict(list)
        # So that what a process does only once is charged to neither act.
        warming = largest_step(WARMING)
        command("import", *warming)
        list(site(*warming, user))
        for old, new in map(largest_step, (SMALL, LARGE)):
            for steps in (library(old, new), commands(old, new, Path(home)), site(old, new, user)):
                for name, took in steps:
                    table[name].append(f"{took:.2f}")
    print("| seconds | small | large |\n|---|---|---|")
    for name, times in table.items():
        print(f"| {name} | {' | '.join(times)} |")


if __name__ == "__main__":
    main()
