"""Make docs/images/*.png from the fictional example. It needs Chromium on PATH.

python -m docs.screenshots
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from regwatch.home import open_home
from tests.browser.conftest import chromium
from tests.smtp import spare_port

IMAGES = Path(__file__).parent / "images"
WIDTH = 1360


def prepare():
    """A reviewer to whom one version of the example is news; their session; and that report."""
    from django.test import Client

    from regwatch.accounts.models import User
    from regwatch.alerts.subscriptions import subscribe
    from regwatch.example import EU_ACT
    from regwatch.jobs.example import example_acts, load_example
    from regwatch.jobs.report import report
    from regwatch.jobs.requests import explain, request_explanation
    from regwatch.jobs.runner import drain

    user = User.objects.create(email="ada@example.com", name="Ada Marsh", role="reviewer")
    load_example()
    act = example_acts().get(identifier=EU_ACT)
    subscribe(user, act)
    act.versions.filter(applies_from="2025-10-01").update(news=True)
    drain(report)
    amendment = act.reports.get(new_version__news=True)
    change = amendment.changes.get(citation="Article 5(2)")
    for statement in (change.old, change.new):
        request_explanation(statement, amendment.model)
    drain(explain)
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value, change


def photograph(site, session, change):
    act, report = f"/acts/{change.report.act_id}/", change.report.get_absolute_url()
    shots = {
        "dashboard": ("/", 720),
        "report": (f"{report}?order=weight", 1135),
        "change": (f"{change.get_absolute_url()}?view=side", 680),
        "act": (act, 860),
    }
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium()).new_page(locale="en-GB")
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        for name, (path, height) in shots.items():
            page.set_viewport_size({"width": WIDTH, "height": height})
            page.goto(site + path, wait_until="networkidle")
            size = len(page.screenshot(path=IMAGES / f"{name}.png"))
            print(f"{name}.png: {size // 1000} kB")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(REGWATCH_HOME=home, DATABASE_URL="", REDIS_URL="", REGWATCH_URL="")
        open_home()
        prepared, port = prepare(), spare_port()
        command = [sys.executable, "-m", "regwatch", "web", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                server.stdout.readline()  # it is listening
                photograph(f"http://127.0.0.1:{port}", *prepared)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
