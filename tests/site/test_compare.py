from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from regwatch.acts.models import Snapshot, Statement
from regwatch.example import eu_versions, uk_versions
from regwatch.jobs.erase import erase_upload
from regwatch.jobs.models import Job
from regwatch.jobs.requests import compare_requested, explain
from regwatch.jobs.runner import drain
from regwatch.reports.building import Findings
from regwatch.reports.models import Change, Report
from regwatch.web.reading import compare
from tests.review.acts import signed_in
from tests.site.conftest import ACT, Page, store
from tests.standins.invented import text

FIRST, SECOND, THIRD, LAST = eu_versions()


def upload(client, old, new):
    files = {"old": SimpleUploadedFile("old.xml", old), "new": SimpleUploadedFile("new.xml", new)}
    return client.post(reverse("compare"), files)


def test_any_two_versions_are_compared_by_a_job_oldest_first(get, client, example):
    url = client.post(
        reverse("compare-versions", args=[example.pk]), {"old": LAST, "new": FIRST}
    ).url
    assert "Comparing…" in get(url)
    assert "HX-Refresh" not in client.get(f"{url}ready/")
    drain(compare_requested)
    assert "HX-Refresh" in client.get(f"{url}ready/")
    assert {"72 hours", "five"} <= set(get(url).texts("//ins"))
    assert "1 Mar 2023 → 1 Jan 2035" in get(reverse("compare"))


def test_a_version_is_not_compared_with_itself(get, client, example):
    url = reverse("compare-versions", args=[example.pk])
    page = Page(client.post(url, {"old": LAST, "new": LAST}, follow=True))
    assert "Choose two different versions" in page


def test_two_files_are_compared_and_are_no_act(get, client):
    url = upload(client, eu_versions()[FIRST], eu_versions()[SECOND]).url
    drain(compare_requested)
    page = get(url)
    assert "72 hours" in page.texts("//ins")
    assert "the weight of the parcel" in get(page.link("Context"))
    assert "No act is watched yet" in get(reverse("acts"))


@pytest.mark.parametrize(
    ("new", "words"), [(b"%PDF-1.7", "new.xml:"), (uk_versions()["enacted"], "ukpga/9999/1")]
)
def test_files_that_cannot_be_compared_say_why(get, client, new, words):
    url = upload(client, eu_versions()[FIRST], new).url
    drain(compare_requested)
    assert words in get(url).texts("//main/div//*[@role='alert']")[0]


def test_an_empty_or_oversized_file_is_refused_at_once(get, client, monkeypatch):
    monkeypatch.setattr(compare, "MAX_BYTES", 10)
    page = Page(upload(client, b"", b"x" * 11))
    assert "is empty" in page and "is larger than" in page
    assert not Report.objects.exists()
    assert upload(client, b"x" * 10, b"x" * 10).status_code == 302


def test_an_upload_is_seen_by_nobody_else_and_cannot_be_put_in_the_trail(client, reviewer, admin):
    client.force_login(reviewer)
    url = upload(client, eu_versions()[FIRST], eu_versions()[SECOND]).url
    drain(compare_requested)
    change = Change.objects.exclude(new=None).first()
    panels = ("", "context/", "words/", "affected/", "triage/")
    paths = [url, f"{url}export.csv", *(change.get_absolute_url() + each for each in panels)]
    assert {client.get(path).status_code for path in paths} == {200}
    assert "Correct the label" not in client.get(url).text

    client.force_login(admin)
    assert {client.get(path).status_code for path in paths} == {404}
    correction = {"statement": change.new_id, "label": "right"}
    assert client.post(reverse("correct"), correction).status_code == 400
    assert (
        client.post(reverse("label-statement", args=[change.new_id]), correction).status_code == 404
    )


def test_deleting_an_upload_leaves_none_of_its_own_words(get, client, reader, admin):
    draft = eu_versions()[SECOND].replace(b"72 hours", b"72 secret hours")
    url = upload(client, eu_versions()[FIRST], draft).url
    drain(compare_requested)
    get(Change.objects.filter(new__text__contains="secret")[0].get_absolute_url() + "words/")
    delete = get(url).link("Delete")

    assert signed_in(admin).post(delete).status_code == 404
    assert "cannot be undone" in get(delete)
    client.post(delete)
    assert client.get(url).status_code == 404
    assert "asked for none yet" in get(reverse("compare"))
    drain(erase_upload, explain)
    assert not any(table.objects.exists() for table in (Report, Snapshot, Statement, Job))


def test_deleting_an_upload_spares_the_words_that_others_use(get, client):
    store({"20200101": ["A keeper shall feed otters."]})
    first, second = (upload(client, eu_versions()[SECOND], eu_versions()[THIRD]).url for _ in "12")
    own = [
        text(ACT, f"0{ACT[1:]}-2020010{n}", [f"A keeper shall feed {x}."])
        for n, x in enumerate(["otters", "owls"], 1)
    ]
    third = upload(client, *own).url
    drain(compare_requested)
    before = client.get(f"{second}export.html").getvalue()
    for url in (first, third):
        client.post(get(url).link("Delete"))
    drain(erase_upload)

    assert Report.objects.count() == 1
    assert Change.objects.exclude(affected=[]).exists()
    assert client.get(f"{second}export.html").getvalue() == before
    feeding = Statement.objects.filter(text__contains="feed")
    assert [each.text for each in feeding] == ["A keeper shall feed otters."]


def test_erasing_waits_for_a_job_that_may_be_using_the_words(get, client):
    upload(client, b"<a/>", b"<b/>")
    Job.objects.update(state="running", lease_ends=timezone.now() + timedelta(hours=1))
    client.post(get(reverse("compare")).link("Delete"))
    drain(erase_upload)
    assert Snapshot.objects.count() == 2

    Job.objects.filter(task=compare_requested.name).delete()
    Job.objects.update(due=timezone.now())
    drain(erase_upload)
    assert not Snapshot.objects.exists()


def test_an_upload_deleted_while_it_is_being_compared_does_not_come_back(get, client, monkeypatch):
    url = upload(client, eu_versions()[FIRST], eu_versions()[SECOND]).url
    delete = get(reverse("compare")).link("Delete")

    def overtaken(report):
        client.post(delete)
        return Findings(report)

    monkeypatch.setattr("regwatch.jobs.requests.Findings", overtaken)
    drain(compare_requested)
    assert Report.objects.get().state == Report.State.READY
    assert client.get(url).status_code == 404
