"""Getting in: the first start, invitations, resets, throttling and two-factor."""

import re
import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from click.testing import CliRunner
from django.test import Client
from django.urls import reverse
from lxml import html

from regwatch.accounts.links import first_admin_path
from regwatch.accounts.models import User
from regwatch.audit.models import Entry
from regwatch.cli import regwatch
from regwatch.jobs.password_mail import mail_password_link
from regwatch.jobs.runner import drain
from tests.conftest import PASSWORD
from tests.review.acts import signed_in
from tests.smtp import text_of

pytestmark = pytest.mark.django_db

NEW = "quite another passphrase"
ADA = {"name": "Ada", "email": "Ada@Example.com"}


def who(client):
    answer = client.get(reverse("profile"))
    return answer.context["user"].email if answer.status_code == 200 else None


def sign_in(email, password, client=None, **extra):
    client = client or Client()
    client.answer = client.post(
        reverse("account_login"), {"login": email, "password": password}, **extra
    )
    return client


def link_in(words):
    found = re.search(r"http://[^/]+(/account/password/reset/key/[\w-]+/)", words)
    return found and found[1]


def choose_password(link, password=NEW):
    client = Client()
    form = client.get(link, follow=True)
    client.post(form.request["PATH_INFO"], {"password1": password, "password2": password})
    return client


def test_the_first_admin_link_works_once(client):
    assert "no default password" in client.get("/", follow=True).text
    link = first_admin_path()
    client.post(link, ADA | {"password": PASSWORD})

    assert who(client) == "ada@example.com"
    assert User.objects.get().is_admin
    assert first_admin_path() is None
    assert Client().post(link, {"email": "b@example.com", "password": PASSWORD}).status_code == 404
    assert who(sign_in(" ADA@example.com", PASSWORD)) == "ada@example.com"


def test_a_guessed_link_or_a_weak_password_makes_no_admin(client):
    guessed = reverse("first-admin", args=["0" * 40])
    assert client.post(guessed, ADA | {"password": PASSWORD}).status_code == 404
    assert "too short" in client.post(first_admin_path(), ADA | {"password": "short"}).text
    assert not User.objects.exists()


def test_nobody_can_sign_up(client, admin):
    form = {"email": "b@example.com", "password1": NEW, "password2": NEW}
    assert "By invitation only" in client.post(reverse("account_signup"), form).text
    assert User.objects.count() == 1


def test_an_invitation_works_once_and_needs_no_mail_server(admin):
    answer = signed_in(admin).post(reverse("people"), ADA | {"role": "reviewer"})
    link = link_in(answer.text)

    assert "Not emailed" in answer.text
    assert "no-store" in answer["Cache-Control"]
    assert who(choose_password(link)) == "ada@example.com"
    assert User.objects.get(name="Ada").role == "reviewer"
    assert "no longer works" in Client().get(link, follow=True).text
    assert not any(link_in(str(entry)) for entry in Entry.objects.values())


def test_an_address_cannot_be_invited_twice(admin, reader):
    again = {"email": reader.email.upper(), "role": "admin"}
    assert "already here" in signed_in(admin).post(reverse("people"), again).text


def test_invitations_and_resets_are_emailed_where_there_is_a_mail_server(admin, reader, smtp):
    signed_in(admin).post(reverse("people"), ADA | {"role": "reader"})
    pages = [
        Client().post(reverse("account_reset_password"), {"email": email}, follow=True).text
        for email in (reader.email, "nobody@example.com")
    ]
    drain(mail_password_link)

    assert pages[0] == pages[1]
    assert len(smtp.messages) == 2
    for email in ("ada@example.com", reader.email):
        (message,) = smtp.to(email)
        assert who(choose_password(link_in(text_of(message)))) == email


def test_without_a_mail_server_a_reset_comes_only_from_an_admin(client, admin, reader):
    answer = client.post(reverse("account_reset_password"), {"email": reader.email})
    assert "Ask an admin" in answer.text
    assert not link_in(answer.text)

    earlier = signed_in(reader)
    choose_password(link_in(signed_in(admin).post(reverse("person-link", args=[reader.pk])).text))
    assert who(sign_in(reader.email, NEW)) == reader.email
    assert who(sign_in(reader.email, PASSWORD)) is None
    assert who(earlier) is None


def test_guessing_is_throttled_even_from_many_addresses(reader, reviewer):
    for n in range(5):
        sign_in(reader.email, "wrong", REMOTE_ADDR=f"192.0.2.{n}")
    locked = sign_in(reader.email, PASSWORD)
    assert "Too many failed" in locked.answer.text
    assert who(locked) is None
    assert who(sign_in(reviewer.email, PASSWORD)) == reviewer.email


def test_two_factor_holds_until_a_locked_out_admin_runs_the_command(admin):
    client = sign_in(admin.email, PASSWORD)
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    page = html.fromstring(client.get(reverse("mfa_activate_totp")).text)
    (secret,) = page.xpath("//input[@id='authenticator_secret']/@value")

    def code(step=0):
        return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30 + step))}

    client.post(reverse("mfa_activate_totp"), code())
    client = sign_in(admin.email, PASSWORD)
    assert who(client) is None
    client.post(reverse("mfa_authenticate"), code(1))
    assert who(client) == admin.email

    def reset(*options):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("regwatch.home.open_home", lambda: None)  # the tests' database is open
            return link_in(
                CliRunner().invoke(regwatch, ["reset-password", admin.email, *options]).output
            )

    assert who(choose_password(reset())) is None
    assert who(choose_password(reset("--two-factor"))) == admin.email


def test_deactivating_someone_ends_their_session_and_their_link(admin, reviewer):
    session, manager = signed_in(reviewer), signed_in(admin)
    link = link_in(manager.post(reverse("person-link", args=[reviewer.pk])).text)
    manager.post(reverse("person", args=[reviewer.pk]), {"role": "reviewer"})

    assert who(session) is None
    assert who(sign_in(reviewer.email, PASSWORD)) is None
    assert who(choose_password(link)) is None
    assert Entry.objects.filter(summary=f"{reviewer.email} is now deactivated.").exists()


@pytest.mark.parametrize("form", [{"role": "reader", "is_active": "on"}, {"role": "admin"}])
def test_the_last_admin_cannot_be_removed(admin, form):
    assert "only admin" in signed_in(admin).post(reverse("person", args=[admin.pk]), form).text
    assert list(User.objects.admins()) == [admin]


def test_a_profile_sets_the_time_zone_of_pages_but_never_the_role(reader):
    Entry.objects.create(topic="poll", summary="Checked.", at="2030-01-01T23:30Z")
    client = signed_in(reader)
    client.post(reverse("profile"), {"name": "R", "time_zone": "Asia/Tokyo", "role": "admin"})
    assert "2 Jan 2030, 08:30" in client.get(reverse("audit")).text
    assert not User.objects.admins().exists()
