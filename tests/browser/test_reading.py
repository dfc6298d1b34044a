"""A lawyer reads: the dashboard, a report, a provision, an act, and a search."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from regwatch.acts.models import Act, Event
from regwatch.example import eu_versions
from regwatch.jobs.example import load_example
from regwatch.jobs.report import report
from regwatch.jobs.requests import compare_requested, explain
from regwatch.jobs.runner import drain
from tests.browser.conftest import PHONE, assert_accessible

expect.set_options(timeout=30_000)


@pytest.fixture
def amendment(transactional_db):
    load_example()
    drain(report)
    return Act.objects.get(identifier="39999R0001").reports.get(new_name="09999R0001-20251001")


def change(page, citation):
    return page.locator("article", has=page.get_by_role("link", name=citation, exact=True))


def test_from_the_empty_dashboard_to_reading_a_change(visit, admin):
    page = visit("/", admin)
    assert_accessible(page)
    page.get_by_role("button", name="Load the example").click()
    expect(page.get_by_text("Comparing the versions of 2 acts")).to_be_visible()
    drain(report)
    listed = page.get_by_role("listitem").filter(has_text="1 Jul 2024 → 1 Oct 2025")
    listed.get_by_role("link").click()

    suspend = change(page, "Article 5(2)")
    expect(suspend.locator("ins")).to_have_text("shall")
    suspend.get_by_role("link", name="Context").click()
    expect(suspend).to_contain_text("within 72 hours")
    suspend.get_by_role("link", name="Why this label").click()
    expect(suspend).to_contain_text("weighing each word")
    drain(explain)
    expect(suspend.locator("mark.strong", has_text="shall")).to_be_visible()
    assert_accessible(page)
    suspend.get_by_role("button", name="Close").click()
    expect(suspend.locator("mark")).to_have_count(0)

    page.get_by_label("Signal", exact=True).select_option("modal")
    page.get_by_role("button", name="Apply", exact=True).click()
    page.get_by_role("link", name="Side by side").click()
    expect(page.locator("article")).to_have_count(1)
    expect(page.locator("[data-side=Before]")).to_contain_text("may suspend")

    page.keyboard.press("/")
    page.keyboard.type("article 5a drone\n")
    expect(page.get_by_role("heading", name="Article 5a Cameras")).to_be_visible()


def test_every_reading_page_is_accessible_and_fits_a_phone(visit, reviewer, amendment):
    act, soon = amendment.act, timezone.now() + timedelta(days=20)
    Act.objects.update(watched=True, failing_since=timezone.now(), problem="It answered 503.")
    Event.objects.create(key="k", kind=Event.Kind.PENDING, act=act, applies_from=soon.date())
    for path in (
        *(reverse(name) for name in ("dashboard", "acts", "about")),
        *(reverse(name, args=[act.pk]) for name in ("act", "text")),
        reverse("history", args=[act.pk, "article-5"]),
        "/search/?q=carrier",
        "/nowhere/",
    ):
        assert_accessible(visit(path, reviewer))
    page = visit(f"{amendment.get_absolute_url()}?view=side")
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)


def test_two_files_are_compared_on_a_phone(visit, page, reader):
    page.set_viewport_size(PHONE)
    visit(reverse("compare"), reader)
    assert_accessible(page)
    for label, data in zip(("Earlier text", "Later text"), eu_versions().values(), strict=False):
        file = {"name": f"{label}.xml", "mimeType": "text/xml", "buffer": data}
        page.get_by_label(label).set_input_files(file)
    page.get_by_role("button", name="Compare the files").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    drain(compare_requested)
    expect(change(page, "Article 5(1)").locator("ins")).to_have_text("72 hours")


def test_a_report_reads_without_colour_and_prints_without_controls(visit, reviewer, amendment):
    page = visit(amendment.get_absolute_url(), reviewer)
    page.emulate_media(media="print")
    suspend = change(page, "Article 5(2)")
    expect(suspend.locator("del")).to_have_css("text-decoration-line", "line-through")
    expect(suspend.locator("ins")).to_have_css("text-decoration-line", "underline")
    expect(change(page, "Article 5a(2)").locator("header")).to_contain_text("Prohibition")
    expect(change(page, "Article 5a(2)").locator("header")).to_contain_text("Added")
    expect(page.locator("button:visible, select:visible, input:visible")).to_have_count(0)
    expect(page.get_by_text(page.url)).to_be_visible()


def test_a_lost_connection_or_session_is_not_silent(visit, reader, amendment):
    page = visit(amendment.get_absolute_url(), reader)
    context = page.get_by_role("link", name="Context").first
    page.context.set_offline(True)
    context.click()
    expect(page.get_by_text("That did not go through")).to_be_visible()
    page.context.set_offline(False)
    page.context.clear_cookies()
    context.click()
    page.wait_for_url(lambda url: reverse("account_login") in url)
