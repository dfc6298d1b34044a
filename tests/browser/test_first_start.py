import re
import signal

from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible
from tests.processes import ADMIN, Installation


def test_from_first_start_to_reading_a_report_with_no_network_and_no_files(page, tmp_path):
    page.set_default_timeout(90_000)
    with Installation(tmp_path) as regwatch:
        link = regwatch.start_site()
        page.goto(regwatch.url)
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

        page.goto(link)
        for name, value in ADMIN.items():
            page.fill(f"[name={name}]", value)
        page.get_by_role("button", name="Create the admin account").click()
        page.get_by_role("button", name="the example").click()

        page.locator("a[href^='/reports/']").first.click()
        expect(page.locator("main")).to_contain_text(re.compile("fictional", re.IGNORECASE))
        expect(page.locator("article.change ins").first).to_be_visible()
        assert_accessible(page)

        page.goto(link)
        expect(page.get_by_role("button", name="Create the admin account")).to_have_count(0)

        second = regwatch.run("serve", "--port", regwatch.port, status=1)
        assert "already running" in second.stderr
        regwatch.site.send_signal(signal.SIGINT)
        regwatch.site.wait(60)
        assert "Traceback" not in regwatch.log
