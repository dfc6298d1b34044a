"""Choosing alerts and reading one, in a browser."""

from django.urls import reverse

from regwatch.alerts.models import Email
from regwatch.jobs.deliver import deliver_now
from tests.alerts.conftest import FENCE, REPORT_10, REPORT_30, SCOPE, amend
from tests.browser.conftest import assert_accessible


def test_someone_narrows_their_alerts_reads_one_and_unsubscribes(visit, admin):
    act = amend("20200101", SCOPE, REPORT_30, news=False).act
    page = visit(reverse("act", args=[act.pk]), admin)
    page.get_by_role("link", name="Choose what and when").click()
    page.get_by_text("Only some provisions").click()
    page.get_by_label("Article 2").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_text("every change in 1 provision").wait_for()

    amend("20210101", SCOPE, REPORT_10, FENCE)
    deliver_now()
    for name in ("subscriptions", "deliveries", "mailbox"):
        assert_accessible(visit(reverse(name)))
    page.get_by_role("link", name="1 obligation altered").click()
    assert page.locator("del").all_inner_texts() == ["30"]
    assert page.get_by_text("Not sent: no mail server is set").is_visible()
    assert_accessible(page)

    page.context.clear_cookies()
    visit(reverse("unsubscribe", args=[Email.objects.get().token]))
    page.get_by_role("button", name="Unsubscribe").click()
    page.get_by_role("heading", name="Unsubscribed").wait_for()
    assert not admin.subscriptions.get().active
