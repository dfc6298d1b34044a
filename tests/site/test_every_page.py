import subprocess
import sys

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from regwatch.acts.models import Act, Event
from regwatch.alerts.subscriptions import subscribe
from regwatch.review.models import Triage
from regwatch.web.reading import dashboard
from tests.site.conftest import Page, in_days, store

MARKUP = '<script>alert(1)</script> {{ 7|add:7 }} <img src="x"> {0} %s'


def pages(act):
    report = act.reports.current().order_by("new_name").last()
    change = report.changes.last()
    return [
        reverse("dashboard"),
        reverse("acts"),
        reverse("compare"),
        *(reverse(name, args=[act.pk]) for name in ("act", "text")),
        reverse("history", args=[act.pk, "article-1"]),
        report.get_absolute_url(),
        f"{report.get_absolute_url()}?view=side&order=weight",
        *(reverse(name, args=[change.pk]) for name in ("change", "change-context")),
        "/search/?q=keeper",
        "/search/?q=keeper&in=changes",
    ]


def populated(identifier, size, user):
    """An act with `size` versions, provisions, pending amendments and decisions."""
    act = store(
        {
            in_days(v - 1): [
                f"A keeper shall feed class {n} within {v + 2} days." for n in range(size)
            ]
            for v in range(size)
        },
        identifier,
        news=True,
    )
    subscribe(user, act)
    for n in range(size):
        Event.objects.create(key=f"{identifier}{n}", kind=Event.Kind.PENDING, act=act)
    for report in act.reports.all():
        for change in report.changes.all():
            Triage.objects.update_or_create({"owner": user, "due": "2020-01-01"}, change=change)
    return act


def test_the_number_of_queries_does_not_grow_with_the_data(client, reviewer):
    client.force_login(reviewer)

    def count(url):
        client.get(url)  # a first visit also notes that it was seen
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    few = [count(url) for url in pages(populated("32099R0001", 2, reviewer))]
    populated("32099R0002", 3, reviewer)
    assert [count(url) for url in pages(populated("32099R0003", 9, reviewer))] == few


def test_markup_in_an_act_stays_text(get, client, reader):
    act = store({"20200101": ["A keeper may rest."], "20210101": [f"A keeper shall say {MARKUP}."]})
    Act.objects.update(title=MARKUP)
    subscribe(reader, act)
    notice = {"title": MARKUP, "instrument": MARKUP, "details": {"citations": [MARKUP]}}
    Event.objects.create(key="k", kind=Event.Kind.PENDING, act=act, **notice)
    for url in pages(act):
        page = Page(client.get(url))
        assert not page.tree.xpath("//script[not(@src)] | //main//img"), url
        assert MARKUP in page or url == reverse("compare"), url


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client, admin, example):
    client.force_login(admin)
    for url in pages(example):
        response = client.get(url)
        policy = response["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy
        tree = Page(response).tree
        assert not tree.xpath("//style | //@style | //@*[starts-with(name(), 'on')]"), url
        assert all(each.startswith("/static/") for each in tree.xpath("//@src | //link/@href"))


def test_the_site_says_what_it_does_not_cover_and_whose_text_it_is(get):
    act = store({"20200101": ["Owls may hoot."]})
    page = get(reverse("text", args=[act.pk]))
    assert "© European Union" in page
    about = get(page.link("does not cover"))
    for words in ("Bills", "rulebooks", "National transposition", "no legal effect", "Crown"):
        assert words in about


@pytest.mark.parametrize("path", ["/nowhere/", f"/reports/{10**30}/", "/acts/1/history/%00/"])
def test_a_missing_page_is_designed(get, client, path):
    response = client.get(path)
    assert response.status_code == 404 and "There is no such page" in response.text


def test_refusals_and_faults_are_designed(reader, monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.force_login(reader)
    assert "The form has expired" in client.post(reverse("mark-read")).text
    assert "The request was refused" in client.get("/", headers={"Host": "elsewhere"}).text
    assert "Only an admin can do this" in client.get(reverse("people")).text
    monkeypatch.delattr(dashboard, "_news")
    response = client.get("/")
    assert response.status_code == 500 and "Something went wrong" in response.text


def test_the_site_does_not_import_torch():
    code = (
        "import django, sys; django.setup(); import regwatch.urls; sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
