"""“Mark as reviewed”, and what has changed since."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from regwatch.audit.models import Entry
from regwatch.jobs.requests import compare_requested
from regwatch.jobs.runner import drain
from regwatch.reports.models import Report
from regwatch.review.bookmarks import last_review, mark_reviewed
from tests.review.acts import APPEAL, RECORDS, REPORTING, SOONER, arrive, signed_in, store
from tests.site.conftest import Page
from tests.standins.invented import text, xhtml

SINCE, MARK = "Since my last review", "Mark as reviewed"


@pytest.fixture
def client(reader):
    return signed_in(reader)


@pytest.fixture
def act(db):
    return arrive("enacted", REPORTING).act


def button(client, act, words):
    """Where it posts to, if the act's page has it."""
    page = Page(client.get(reverse("act", args=[act.pk])))
    return next(iter(page.tree.xpath(f"//form[.//button = '{words}']/@action")), None)


def since(client, act):
    url = client.post(button(client, act, SINCE)).url
    drain(compare_requested)
    return Page(client.get(url))


def test_it_runs_from_each_persons_own_mark_to_the_newest_version(client, act, reviewer):
    client.post(button(client, act, MARK))
    assert not button(client, act, MARK) and not button(client, act, SINCE)
    arrive("2021-01-01", SOONER)
    arrive("2022-01-01", SOONER, RECORDS)

    page = since(client, act)
    assert "10" in page.texts("//ins") and RECORDS in page
    assert not button(signed_in(reviewer), act, SINCE)
    assert Entry.objects.get(topic="review").version == "enacted"


@pytest.mark.parametrize("later", [False, True])
def test_every_reissue_of_the_reviewed_version_is_taken_in(client, act, later):
    client.post(button(client, act, MARK))
    arrive("enacted", SOONER)
    arrive("enacted", SOONER, APPEAL)
    if later:
        arrive("2021-01-01", SOONER, APPEAL, RECORDS)

    page = since(client, act)
    assert "10" in page.texts("//ins") and APPEAL in page and (RECORDS in page) == later
    client.post(button(client, act, MARK))
    assert not button(client, act, SINCE)


def test_a_reissue_that_came_after_the_page_loaded_is_not_marked_as_reviewed(client, act):
    stale = button(client, act, MARK)
    arrive("enacted", SOONER)
    client.post(stale)
    assert button(client, act, MARK)
    assert client.post(button(client, act, SINCE)).url == Report.objects.get().get_absolute_url()


def test_a_reissue_that_showed_only_in_html_can_be_marked_as_reviewed(client):
    for form, words in ((xhtml, REPORTING), (text, SOONER), (xhtml, SOONER)):
        act = store(form("32099R0001", "02099R0001-20200101", [words])).act
    client.post(button(client, act, MARK))
    assert not button(client, act, MARK) and not button(client, act, SINCE)


@pytest.mark.django_db(transaction=True)
def test_a_mark_that_named_only_a_version_gets_the_text_that_was_read(reader):
    for words in (APPEAL, REPORTING):
        version = arrive("enacted", words)
    read = version.snapshots.last()
    mark_reviewed(read, reader)
    arrive("enacted", SOONER)
    last_review(reader, version.act).delete()

    old, executor = ("review", "0001_initial"), MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes("review")
    marks = executor.migrate([old]).apps.get_model("review", "LastReview").objects
    marks.create(user_id=reader.pk, act_id=version.act_id, version_id=version.pk)
    MigrationExecutor(connection).migrate(newest)
    assert last_review(reader, version.act).snapshot == read
