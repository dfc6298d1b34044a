"""Markup, formulas, line breaks and template syntax stay text, from every field to every outlet."""

import io

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from regwatch.accounts.models import User
from regwatch.jobs.password_mail import mail_password_link
from regwatch.jobs.requests import compare_requested, request_upload
from regwatch.jobs.runner import drain
from regwatch.reports.models import Change
from regwatch.review.register import register_of
from tests.review.acts import ACT, HTMX, REPORTING, arrive, signed_in, store
from tests.review.test_trail import rows_of
from tests.standins.invented import text, xhtml

HOSTILE = """=1+1 "><img src=x onerror=alert(1)> {{ 7|add:7 }} {% now 'Y' %} {0} %s"""
LAW = f"A keeper must display {HOSTILE} at the gate."


@pytest.fixture
def client(admin):
    return signed_in(admin)


@pytest.fixture
def change(client, admin):
    """With the hostile words in the act, its title, and every field that a person can fill in."""
    arrive("enacted", REPORTING, title=HOSTILE)
    arrive("2021-01-01", REPORTING, LAW, title=HOSTILE, news=True)
    change = Change.objects.get(new__text=LAW)
    duty = register_of(change.report.act).duties.get(statement__text=LAW)
    posts = {
        reverse("profile"): {"name": HOSTILE, "time_zone": "UTC"},
        reverse("tokens"): {"purpose": HOSTILE},
        reverse("new-acts"): {"source": "uk", "words": HOSTILE},
        reverse("triage-change", args=[change.pk]): {
            "note": f"{HOSTILE}\r\nBcc: x",
            "owner": admin.pk,
        },
        reverse("edit-duty", args=[duty.pk]): {"control": HOSTILE, "owner": admin.pk},
    }
    for url, fields in posts.items():
        assert client.post(url, fields).status_code in (200, 302)
    return change


def assert_inert(answer):
    page = html.fromstring(f"<div>{answer.text}</div>")
    assert not page.xpath("//*[@onerror] | //script[not(@src)]"), answer.request["PATH_INFO"]
    return " ".join([page.text_content(), *page.xpath("//@value")])


def test_on_pages(client, change, admin):
    act = change.report.act
    duty = act.register.duties.get(control=HOSTILE)
    pages = [
        *map(reverse, ["dashboard", "triage", "audit", "people", "profile", "tokens"]),
        *(reverse(name, args=[act.pk]) for name in ("register", "unwatch")),
        *(reverse(name, args=[duty.pk]) for name in ("duty", "edit-duty")),
        *(reverse(name, args=[change.pk]) for name in ("change", "triage-change")),
        reverse("person", args=[admin.pk]),
    ]
    for url in pages:
        # The menu on every page holds the person's name, so look for a second showing.
        assert assert_inert(client.get(url)).count(HOSTILE) > 1, url
    assert "<img src=x" in assert_inert(client.get(reverse("new-acts")))


def test_in_answers_that_repeat_what_was_typed(client, change, reviewer):
    duty = change.report.act.register.duties.get(control=HOSTILE)
    answers = [
        client.post(reverse("watch"), {"q": HOSTILE}),
        client.get(reverse("audit"), {"words": HOSTILE, "subject": HOSTILE[:40]}),
        client.post(reverse("people"), {"name": HOSTILE, "email": HOSTILE}),
        client.post(
            reverse("import-watchlist"), {"file": SimpleUploadedFile("a.csv", HOSTILE.encode())}
        ),
        client.post(reverse("triage-many"), {"status": HOSTILE}, headers=HTMX),
        signed_in(reviewer).post(
            reverse("edit-duty", args=[duty.pk]), {"control": "Other"}, headers=HTMX
        ),
    ]
    for answer in answers:
        assert "<img src=x" in assert_inert(answer)


@pytest.mark.parametrize(("suffix", "guard"), [(".csv", "'"), (".xlsx", "")])
def test_in_spreadsheets(client, change, suffix, guard):
    def rows(name, *args):
        return rows_of(client.get(reverse(name, args=[*args, suffix])))

    entry = rows("register-export", change.report.act_id)[-1]
    assert (entry["Text"], entry["Owner"], entry["Control"]) == (LAW, *2 * [guard + HOSTILE])
    assert any(f"Note: {HOSTILE}" in row["What"] for row in rows("audit-export"))
    assert LAW in [row["New text"] for row in rows("report-export", change.report_id)]


def test_in_word_html_and_the_api(client, change):
    def download(suffix):
        return client.get(reverse("report-export", args=[change.report_id, suffix])).getvalue()

    words = docx.Document(io.BytesIO(download(".docx"))).element.xpath("//w:ins//w:t/text()")
    assert LAW in "".join(words)
    page = html.fromstring(download(".html"))
    assert LAW in page.text_content() and not page.xpath("//img | //script")
    answer = client.get(f"/api/changes/{change.pk}/", headers={"Accept": "text/html, */*"})
    assert (answer["Content-Type"], answer.json()["new"]["text"]) == ("application/json", LAW)


def test_in_headers(client, admin, smtp):
    files = [text(ACT, name, [REPORTING, name]) for name in ("enacted", "2021-01-01")]
    upload = request_upload("old", files[0], 'a"\r\nSet-Cookie: x/../é.exe', files[1], admin)
    drain(compare_requested)
    answer = client.get(reverse("report-export", args=[upload.pk, ".csv"]))
    assert answer["Content-Disposition"] == 'attachment; filename="a-Set-Cookie-x-exe-changes.csv"'

    person = {"name": "A\r\nBcc: spy@example.com", "email": "a@example.com", "role": "reader"}
    client.post(reverse("people"), person)
    drain(mail_password_link)
    assert User.objects.filter(email="a@example.com").exists()
    assert ["spy" in str(message) for message in smtp.messages] == [False]


def test_control_characters_in_an_act_or_a_note_break_no_download(client, admin):
    old, new = (
        xhtml("32099R0001", f"02099R0001-202{n}0101", [REPORTING, LAW][: n + 1]) for n in (0, 1)
    )
    odd = b"&#0;&#1;&#11;&#13;&#xFFFF;&#xD800;\x00\x1b "
    version = store(old)
    store(new.replace(b"gate", odd + b"gate").replace(b"zoos", odd + b"zoos"), news=True)
    change = Change.objects.get(new__text__endswith="gate.")
    register_of(version.act)
    client.post(reverse("triage-change", args=[change.pk]), {"note": "\x01\x0b\uffff"})

    def download(name, *args):
        return client.get(reverse(name, args=args))

    word = docx.Document(
        io.BytesIO(download("report-export", change.report_id, ".docx").getvalue())
    )
    assert "gate." in "".join(word.element.xpath("//w:ins//w:t/text()"))
    for suffix in (".csv", ".xlsx"):
        assert (
            "gate." in rows_of(download("report-export", change.report_id, suffix))[-1]["New text"]
        )
        assert "gate." in rows_of(download("register-export", version.act_id, suffix))[-1]["Text"]
        assert rows_of(download("audit-export", suffix))[-1]["What"].startswith("Note: ")
