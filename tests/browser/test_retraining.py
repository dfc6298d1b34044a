"""Correct, retrain, compare, promote and roll back, with a real training process."""

import threading

import pytest
from django.db import connection
from playwright.sync_api import expect

from regwatch.acts.store import store_statements
from regwatch.alerts.models import Delivery, Email
from regwatch.jobs.corrections import correct
from regwatch.jobs.deliver import deliver_now
from regwatch.jobs.models import Job
from regwatch.jobs.runner import run_next
from regwatch.labels.models import Correction
from regwatch.labels.registry import active_model
from tests.browser.conftest import assert_accessible
from tests.training.cast import sentences, statement
from tests.training.conftest import first, keep, news  # noqa: F401

PATIENCE = 240_000


@pytest.fixture
def worker(live_server, transactional_db):
    stop = threading.Event()

    def work():
        while not stop.wait(0.2):
            run_next(Job.objects.all())
        connection.close()

    thread = threading.Thread(target=work)
    yield thread
    stop.set()
    if thread.is_alive():
        thread.join()


def test_correct_retrain_compare_promote_and_roll_back(visit, worker, news, admin, mailoutbox):  # noqa: F811
    shipped, ruled = active_model(), sentences("may only")[100:200]
    store_statements(ruled)
    correct({statement(words): "obligation" for words in ruled}, admin)
    deliver_now()
    told = Delivery.objects.count(), Email.objects.count(), len(mailoutbox)
    worker.start()

    page = visit("/labels/queue/", admin)
    page.get_by_role("button", name="Other").first.click()
    expect(page.get_by_text("Saved")).to_be_visible()
    assert Correction.objects.count() == 101
    assert_accessible(page)

    page.get_by_role("link", name="Models", exact=True).click()
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("heading", name="Verdict")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("is obligation, not prohibition").first).to_be_visible()
    expect(page.get_by_role("heading", name="Held-back corrections")).to_be_visible()
    expect(page.get_by_role("img", name="Reliability diagram")).to_have_count(2)
    assert_accessible(page)
    assert active_model() == shipped

    # The tiny model only guesses at the check set, so it may lose there by chance.
    for reason in page.get_by_label("Reason").all():
        reason.fill("It is our house rule.")
    page.get_by_role("button", name="Promote").click()
    expect(page.get_by_text("Promotion by Admin")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("main .spinner")).to_have_count(0, timeout=PATIENCE)
    assert_accessible(page)
    only = news.changes.filter(new__text__contains="may only")
    assert set(only.values_list("new_label", flat=True)) == {"obligation"}

    page.get_by_role("button", name="Roll back to this").click()
    expect(page.get_by_text("Rollback by Admin")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("main .spinner")).to_have_count(0, timeout=PATIENCE)
    assert active_model() == shipped
    assert set(only.values_list("new_label", flat=True)) == {"prohibition"}
    deliver_now()
    assert (Delivery.objects.count(), Email.objects.count(), len(mailoutbox)) == told
