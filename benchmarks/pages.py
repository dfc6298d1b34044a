"""How long pages take, on a home that `benchmarks.scale` has filled.

    python -m benchmarks.pages HOME [--people 20 | --memory]

Each page is timed on the largest thing of its kind. With --people, that many browse a real
server at once instead; --memory follows that server's memory. DATABASE_URL chooses the database.
The first run adds a team and a year of its work to the home.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import requests

from benchmarks.memory import has_torch, peak
from regwatch.garbage import collect_seldom
from regwatch.home import open_home
from tests.smtp import spare_port

RUNS = 5
SECONDS = 60
ROUNDS = 5
PAUSE = 3  # mean seconds between one person's requests, which is far faster than anyone reads


def largest(rows, relation):
    from django.db.models import Count

    return rows.annotate(size=Count(relation)).order_by("-size", "pk").first()


def hardest_pages():
    from regwatch.acts.models import Act, Provision, Version
    from regwatch.reports.models import ChangedProvision, Report
    from regwatch.review.register import register_of

    reports = Report.objects.current()
    report = reports.order_by("-change_count", "pk").first()
    widest = largest(reports, "provisions")
    act = largest(Act.objects, "versions")
    version = largest(Version.objects, "placements")
    annex = largest(Provision.objects, "parts")
    change = largest(ChangedProvision.objects.filter(report=report), "changes").changes.last()
    url, text = report.get_absolute_url(), f"/acts/{annex.act_id}/text/"
    holder = annex.placements.first().version
    duties = register_of(version.act).duties.count()
    return {
        f"report of {report.change_count:,} changes": url,
        "the same, side by side, duties first": f"{url}?view=side&order=weight&page=2",
        f"report on {widest.size:,} provisions": widest.get_absolute_url(),
        "one change": change.get_absolute_url(),
        "its context": f"{change.get_absolute_url()}context/",
        "dashboard": "/",
        "list of acts": "/acts/",
        "acts, searched": "/acts/?q=financial+instruments",
        f"act with {act.size} versions": f"/acts/{act.pk}/",
        f"text of {version.size:,} provisions": f"/acts/{version.act_id}/text/?version={version}",
        f"annex of {annex.size:,} statements": f"{text}?version={holder}&provision={annex.key}",
        "its history": f"/acts/{annex.act_id}/history/{annex.key}/",
        "search for three words": "/search/?q=personal+data+breach",
        "search for a phrase": '/search/?q="without+undue+delay"',
        "search for “shall”": "/search/?q=shall",
        "the same, in changes": "/search/?q=shall&in=changes",
        "citation, to its text": "/search/?q=article+33+GDPR",
        f"register of {duties:,} duties": f"/acts/{version.act_id}/register/",
        "triage": "/triage/",
        "triage, my own": "/triage/?owner=me",
        "audit trail": "/audit/",
        "the same, searched": "/audit/?words=controller",
        "labelling queue": "/labels/queue/",
        "compare": "/compare/",
        "subscriptions": "/alerts/subscriptions/",
        "alerts": "/alerts/",
        "training": "/training/",
        "health": "/health",
        "API: acts": "/api/acts/",
        "API: reports": "/api/reports/",
        "API: all changes": "/api/changes/",
        "API: all changes, filtered": "/api/changes/?label=prohibition&signal=modal",
        "API: register": f"/api/acts/{version.act_id}/register/",
        "API: changes of the largest report": f"/api/changes/?report={report.pk}",
    }


def everyday_pages(chance):
    from regwatch.acts.models import Placement
    from regwatch.reports.models import Report

    reports = list(Report.objects.current().filter(change_count__gt=0).order_by("pk"))
    for report in chance.choices(reports, k=60):
        act, url = f"/acts/{report.act_id}/", report.get_absolute_url()
        placed = Placement.objects.filter(version=report.old_version_id)
        provision = chance.choice(placed.select_related("provision")).provision
        words = "+".join(word for word in provision.heading.split()[:3] if word.isalpha())
        yield from ("/", "/acts/", act, f"{act}text/", f"{act}history/{provision.key}/")
        yield from (url, report.changes.first().get_absolute_url(), f"/search/?q={words}")
        yield from ("/api/reports/", f"/api/changes/?report={report.pk}")
        yield chance.choice(["/triage/", "/audit/", "/alerts/", "/alerts/subscriptions/"])


def signed_in(user):
    from django.test import Client

    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def alone(user):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client = signed_in(user)
    print("| page | ms | ms of CPU here | queries |\n|---|---|---|---|")
    for name, url in hardest_pages().items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url, follow=True).status_code == 200, url
        count, times = len(queries), []
        for _ in range(RUNS):
            wall, cpu = time.perf_counter(), time.process_time()
            client.get(url, follow=True)
            times.append((time.perf_counter() - wall, time.process_time() - cpu))
        wall, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"| {name} | {wall:.0f} | {cpu:.0f} | {count} |", flush=True)


@contextmanager
def serving(people):
    """A real web process, and a function that gives the milliseconds and status of a request."""
    port = spare_port()
    cookies = [{name: c.value for name, c in signed_in(user).cookies.items()} for user in people]

    def get(url, person=0):
        start, own = time.perf_counter(), cookies[person % len(cookies)]
        status = requests.get(f"http://127.0.0.1:{port}{url}", cookies=own, timeout=120).status_code
        return 1000 * (time.perf_counter() - start), status

    command = [sys.executable, "-m", "regwatch", "web", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # it is listening
            yield server, get
        finally:
            server.terminate()


def together(people, count):
    urls = list(everyday_pages(random.Random(0)))

    def browse(person):
        chance, end, results = random.Random(person), time.monotonic() + SECONDS, []
        while time.monotonic() < end:
            time.sleep(chance.uniform(0, 2 * PAUSE))
            results.append(get(chance.choice(urls), person))
        return results

    with serving(people) as (_, get), ThreadPoolExecutor(count) as pool:
        for url in urls[:11]:
            get(url)
        results = [result for each in pool.map(browse, range(count)) for result in each]
    times = sorted(ms for ms, _ in results)
    cuts, errors = statistics.quantiles(times, n=20), sum(status != 200 for _, status in results)
    print(
        f"{count} people, {len(results)} requests: half within {cuts[9]:.0f} ms, "
        f"95% within {cuts[18]:.0f} ms, all within {times[-1]:.0f} ms, {errors} errors"
    )


def memory(people):
    """Rounds of every page, eight requests at a time, and then the largest report's exports."""
    hardest = list(hardest_pages().values())
    with serving(people) as (server, get), ThreadPoolExecutor(8) as pool:
        for seed in range(ROUNDS):
            urls = list(everyday_pages(random.Random(seed)))
            readers = [*range(len(urls)), *[0] * len(hardest)]  # some are for the admin alone
            urls += hardest
            answers = zip(urls, pool.map(get, urls, readers), strict=True)
            failed = {url: status for url, (_, status) in answers if status != 200}
            assert not failed, failed
            print(f"{len(urls)} requests: peak {peak(server)} MB", flush=True)
        for suffix in (".csv", ".html", ".xlsx", ".docx"):
            ms, status = get(f"{hardest[0]}export{suffix}")
            assert status == 200
            print(f"the largest report as {suffix}: {ms / 1000:.1f} s, peak {peak(server)} MB")
        assert not has_torch(server)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("--people", type=int)
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    os.environ["REGWATCH_HOME"] = options.home
    collect_seldom()
    open_home()
    from benchmarks.latency import command
    from benchmarks.team import team

    people = team()
    if options.people:
        together(people, options.people)
    elif options.memory:
        memory(people)
    else:
        alone(people[0])
        command("status")


if __name__ == "__main__":
    main()
