import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from regwatch.example import eu_versions, uk_versions
from regwatch.jobs.requests import compare_requested
from regwatch.jobs.runner import drain
from regwatch.reports.models import Change, Report
from regwatch.review.models import LastReview
from regwatch.web.reading import compare
from tests.site.conftest import Page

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


def test_since_my_last_review_runs_from_that_version_to_the_newest(get, example, reader):
    url = reverse("act", args=[example.pk])
    assert "Since my last review" not in get(url)
    LastReview.objects.create(user=reader, act=example, version=example.versions.get(name=SECOND))
    (form,) = get(url).tree.xpath("//form[.//button = 'Since my last review']")
    assert (form.fields["old"], form.fields["new"]) == (SECOND, LAST)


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
