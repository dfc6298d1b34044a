"""Each limit that docs/administration.md and docs/api.md state, from both sides."""

import time
from datetime import datetime, timedelta

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from regwatch.accounts.links import first_admin_path, password_path
from regwatch.accounts.models import User
from regwatch.acts.models import Act
from regwatch.review.models import Duty, Note
from regwatch.review.register import register_of
from regwatch.web.training.forms import ReasonForm, RunForm
from regwatch.web.watching.forms import WatchlistForm
from tests.conftest import PASSWORD
from tests.review.acts import signed_in
from tests.review.test_people import sign_in, who

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("over", [0, 1])]


def test_what_is_too_long_is_refused_and_stays_in_its_form(deadline, reviewer, over):
    client, duty = signed_in(reviewer), register_of(deadline.report.act).duties.first()
    note, control = "n" * (10_000 + over), "c" * (500 + over)
    noted = client.post(reverse("triage-change", args=[deadline.pk]), {"note": note}, follow=True)
    entered = client.post(reverse("edit-duty", args=[duty.pk]), {"control": control}, follow=True)
    found = client.get(reverse("search"), {"q": "keeper " * 42 + "keeper" + "s" * over})

    assert note in noted.text and control in entered.text
    assert [Note.objects.exists(), Duty.objects.exclude(control="").exists()] == [not over] * 2
    assert ["has at most" in each.text for each in (noted, entered, found)] == [bool(over)] * 3


@pytest.mark.parametrize(
    ("method", "page", "field", "limit", "others"),
    [
        ("post", "profile", "name", 100, {"time_zone": "UTC"}),
        ("post", "tokens", "purpose", 100, {}),
        ("post", "people", "email", 254, {"role": "reader"}),
        ("post", "new-acts", "words", 200, {"source": "eu"}),
        ("get", "audit", "words", 200, {}),
    ],
)
def test_the_length_of_a_field(admin, method, page, field, limit, others, over):
    value = "@example.com".rjust(limit + over, "x")
    send = getattr(signed_in(admin), method)
    answer = send(reverse(page), {field: value, **others}, follow=True)
    assert (f"at most {limit} characters" in answer.text) == bool(over)


def test_the_fields_of_retraining(over):
    forms = [
        ReasonForm({"reason": "r" * (1000 + over)}),
        RunForm({"epochs": 100 + over}),
        RunForm({"encoder": "e" * (300 + over)}),
    ]
    assert [form.is_valid() for form in forms] == [not over] * 3


def test_the_size_of_a_watchlist(over):
    row = b"32015L0849".ljust(1999) + b"\n"
    file = SimpleUploadedFile("list.csv", row * 1000 + b"\n" * over)
    assert ("larger than 2 MB" in str(WatchlistForm({}, {"file": file}).errors)) == bool(over)


def test_the_size_of_a_page_of_the_api(reader, over):
    Act.objects.bulk_create(Act(identifier=f"32020R{n:04}", source="eu") for n in range(501))
    page = signed_in(reader).get("/api/acts/", {"page_size": 500 + over}).json()
    assert len(page["results"]) == 500 and page["next"]


def test_the_length_of_a_password(client, over):
    client.post(first_admin_path(), {"email": "a@example.com", "password": "otter & vole"[over:]})
    assert User.objects.exists() == (not over)


def test_the_life_of_a_password_link(reader, monkeypatch, over):
    now = datetime(2030, 1, 1)  # noqa: DTZ001
    monkeypatch.setattr(EmailAwarePasswordResetTokenGenerator, "_now", lambda _: now)
    link = password_path(reader)
    now += timedelta(days=3, seconds=over)
    assert ("no longer works" in Client().get(link, follow=True).text) == bool(over)


@pytest.fixture
def one_instant(monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


def test_failed_sign_ins_to_one_account(reader, one_instant, over):
    for n in range(4 + over):
        sign_in(reader.email, "wrong", REMOTE_ADDR=f"192.0.2.{n}")
    assert bool(who(sign_in(reader.email, PASSWORD))) == (not over)


def test_failed_sign_ins_from_one_address(reader, one_instant, over):
    for n in range(9 + over):
        sign_in(f"{n}@example.com", "wrong")
    assert bool(who(sign_in(reader.email, PASSWORD))) == (not over)


def test_all_sign_ins_from_one_address(reader, one_instant, over):
    answers = [sign_in(reader.email, PASSWORD).answer.status_code for _ in range(30 + over)]
    assert answers == [302] * 30 + [429] * over


@pytest.mark.parametrize(("limit", "address"), [(5, "a@example.com"), (20, "{}@example.com")])
def test_password_resets(client, settings, one_instant, limit, address, over):
    settings.MAIL_HOST = "127.0.0.1"  # nobody has these addresses, so nothing is sent
    url = reverse("account_reset_password")
    answers = [client.post(url, {"email": address.format(n)}) for n in range(limit + over)]
    assert [answer.status_code for answer in answers] == [302] * limit + [429] * over
