"""How long pages take, on a home that `benchmarks.scale` has filled.

    python -m benchmarks.pages HOME [--people 20]

Each page is timed on the largest thing of its kind. With --people, that many browse a real
server at once instead. DATABASE_URL chooses the database.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from regwatch.home import open_home
from tests.smtp import spare_port

RUNS = 5
SECONDS = 40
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
    # As if they had been news, so that there is something to triage.
    Version.objects.filter(act=version.act).update(news=True)
    return {
        f"report of {report.change_count:,} changes": url,
        "the same, side by side, duties first": f"{url}?view=side&order=weight&page=2",
        f"report on {widest.size:,} provisions": widest.get_absolute_url(),
        "one change": change.get_absolute_url(),
        "its context": f"{change.get_absolute_url()}context/",
        "dashboard": "/",
        "list of acts": "/acts/",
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
        "audit trail": "/audit/",
        "labelling queue": "/labels/queue/",
        "compare": "/compare/",
        "subscriptions": "/alerts/subscriptions/",
        "API: reports": "/api/reports/",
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


def signed_in():
    """A reviewer's pages are the heaviest, since each change has its controls."""
    from django.test import Client

    from regwatch.accounts.models import User

    user, _ = User.objects.get_or_create(email="benchmark@example.com", role="reviewer")
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def alone():
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client = signed_in()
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


def together(people):
    client = signed_in()
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    urls, port = list(everyday_pages(random.Random(0))), spare_port()

    def browse(seed):
        chance, end, results = random.Random(seed), time.monotonic() + SECONDS, []
        while time.monotonic() < end:
            time.sleep(chance.uniform(0, 2 * PAUSE))
            url, start = f"http://127.0.0.1:{port}{chance.choice(urls)}", time.perf_counter()
            status = requests.get(url, cookies=cookies, timeout=60).status_code
            results.append((1000 * (time.perf_counter() - start), status))
        return results

    command = [sys.executable, "-m", "regwatch", "web", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # it is listening
            for url in urls[:10]:
                requests.get(f"http://127.0.0.1:{port}{url}", cookies=cookies, timeout=60)
            with ThreadPoolExecutor(people) as pool:
                results = [result for each in pool.map(browse, range(people)) for result in each]
        finally:
            server.terminate()
    cuts = statistics.quantiles((ms for ms, _ in results), n=20)
    errors = sum(status != 200 for _, status in results)
    print(
        f"{people} people, {len(results)} requests: half within {cuts[9]:.0f} ms, "
        f"95% within {cuts[18]:.0f} ms, {errors} errors"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("--people", type=int)
    options = parser.parse_args()
    os.environ["REGWATCH_HOME"] = options.home
    open_home()
    if options.people:
        together(options.people)
    else:
        alone()


if __name__ == "__main__":
    main()
