"""Getting an email to a real mail server, whatever it answers."""

from urllib.parse import urlsplit

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse

from regwatch.acts.models import Act
from regwatch.alerts import outbox
from regwatch.alerts.letters import unsubscribe_url
from regwatch.alerts.models import Email
from regwatch.alerts.subscriptions import subscribe, subscription_of, unsubscribe
from regwatch.audit.models import Entry
from regwatch.jobs.deliver import deliver_now, gather, send
from regwatch.jobs.health import health
from regwatch.jobs.runner import drain
from tests.alerts.conftest import FENCE, REPORT_10, REPORT_30, SCOPE, amend, happen
from tests.environment import settings_under
from tests.smtp import MailServer, send_to, text_of


@pytest.fixture
def changed(act, admin):
    amend("20210101", SCOPE, REPORT_10)
    return act


def trail():
    return [entry.summary for entry in Entry.objects.filter(topic="delivery").order_by("pk")]


def test_a_sent_email_is_on_the_trail_with_its_message_id(changed, smtp):
    deliver_now()
    (message,) = smtp.to("admin@example.com")
    email = Email.objects.get(state="sent")
    assert message["Message-ID"] == email.message_id
    assert trail() == [f"Sent to admin@example.com as {email.message_id}: “{email.subject}”."]


@pytest.mark.parametrize(
    ("step", "answer"),
    [("DATA", "451 Try later"), ("RCPT", "450 Greylisted"), ("MAIL", "550 Sender unknown")],
)
def test_a_passing_refusal_is_shown_and_retried_as_the_same_message(changed, smtp, step, answer):
    smtp.refusals[step] = answer
    deliver_now()
    deliver_now()
    assert answer in Email.objects.failing().get().error

    smtp.refusals.clear()
    deliver_now()
    assert len(smtp.messages) == 1 and not Email.objects.failing()
    assert len({(m["Message-ID"], m["Date"], text_of(m)) for m in smtp.offered}) == 1
    assert len(trail()) == 2


def test_a_worker_retries_by_itself_after_a_wait(changed, smtp, clock):
    def work():
        gather.run(0)
        drain(send)

    smtp.stop()
    work()
    smtp.start()
    work()
    assert not smtp.messages
    clock(Email.objects.get().due.isoformat())
    work()
    assert len(smtp.messages) == 1


def test_a_refused_address_holds_up_nobody_and_waits_for_an_admin(act, admin, reader, smtp, client):
    subscribe(reader, act)
    amend("20210101", SCOPE, REPORT_10)
    smtp.refusals[admin.email] = "550 No such user"
    deliver_now()
    smtp.refusals.clear()
    deliver_now()
    assert [message["To"] for message in smtp.messages] == [reader.email]
    assert health().healthy

    client.force_login(admin)
    assert "550 No such user" in client.get(reverse("deliveries")).text
    client.post(reverse("resolve-emails"))
    deliver_now()
    assert len(smtp.to(admin.email)) == 1


def test_a_server_that_refuses_every_address_is_a_failure_of_monitoring(changed, smtp):
    smtp.refusals["RCPT"] = "554 Relay access denied"
    deliver_now()
    assert "mail server refused" in health().problems[0]
    smtp.refusals.clear()
    outbox.retry_failing()
    deliver_now()
    assert len(smtp.messages) == 1 and health().healthy


def test_an_admin_can_give_up_on_a_refused_email(changed, admin, smtp, client):
    smtp.refusals["DATA"] = "554 Looks like spam"
    deliver_now()
    client.force_login(admin)
    client.post(reverse("resolve-emails"), {"give-up": ""})
    assert not Email.objects.failing() and trail()[-1].startswith("Gave up")


def test_the_link_that_unsubscribes_travels_unencoded(changed, smtp, settings):
    settings.PUBLIC_URL = "https://regwatch.compliance.example.com"
    deliver_now()
    link = dict(smtp.messages[0].raw_items())["List-Unsubscribe"]
    assert link == f"<{unsubscribe_url(Email.objects.get())}>"
    assert len(f"List-Unsubscribe: {link}") > 78


@pytest.mark.parametrize("name", ["Smith & Co.", "Müller S.A.", "regwatch"])
def test_the_sender_may_be_named_as_a_firm_is(changed, smtp, settings, name):
    read = settings_under("mail", REGWATCH_EMAIL_FROM=f"{name} <alerts@example.com>")
    settings.DEFAULT_FROM_EMAIL = read["DEFAULT_FROM_EMAIL"]
    deliver_now()
    (sender,) = smtp.messages[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "alerts@example.com")


@pytest.mark.parametrize("sender", ["alerts", "Legal: alerts <a@example.com>", "a@example.com."])
def test_a_sender_that_could_never_send_is_refused_at_the_start(sender):
    with pytest.raises(ImproperlyConfigured, match="REGWATCH_EMAIL_FROM"):
        settings_under("mail", REGWATCH_EMAIL_FROM=sender)


def test_a_wrong_password_loses_nothing(changed, smtp, settings):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"right", handled=False)

    with MailServer(authenticator=check, auth_require_tls=False) as server:
        send_to(settings, f"smtp://regwatch:wrong@127.0.0.1:{server.port}")
        deliver_now()
        assert "535" in Email.objects.queued().get().error
        send_to(settings, f"smtp://regwatch:right@127.0.0.1:{server.port}")
        deliver_now()
    assert len(server.messages) == 1


def test_a_server_that_cannot_encrypt_gets_nothing_when_tls_is_set(changed, smtp, settings):
    send_to(settings, f"smtp+tls://127.0.0.1:{smtp.port}")
    deliver_now()
    assert not smtp.offered and "STARTTLS" in Email.objects.queued().get().error


def test_two_processes_that_gather_together_write_one_email(changed):
    drafts = [outbox.Draft(next(outbox.prompt_bundles(hold=False))) for _ in range(2)]
    assert [bool(draft.save()) for draft in drafts] == [True, False]


def test_an_email_that_cannot_be_written_holds_up_no_other(act, admin, reader):
    type(admin).objects.filter(pk=admin.pk).update(time_zone="Nowhere/Land")
    subscribe(reader, act)
    amend("20210101", SCOPE, REPORT_10)
    with pytest.raises(KeyError, match="Nowhere"):
        gather.run(0)
    assert reader.emails.exists() and admin.deliveries.get().email is None


def test_someone_who_unsubscribes_while_it_is_queued_is_not_sent_it(changed, admin, smtp):
    gather.run(0)
    unsubscribe(admin, changed)
    drain(send)
    assert not smtp.offered and Email.objects.get().state == Email.State.CANCELLED


def test_an_alert_is_still_sent_if_its_act_is_unwatched_meanwhile(changed, smtp):
    Act.objects.update(watched=False)
    deliver_now()
    assert len(smtp.messages) == 1


def test_the_backlog_goes_out_as_one_digest_when_a_server_is_first_set(changed, request):
    deliver_now()
    amend("20220101", SCOPE, REPORT_10, FENCE)
    deliver_now()
    assert [email.state for email in Email.objects.all()] == ["kept", "kept"]

    smtp = request.getfixturevalue("smtp")
    deliver_now()
    deliver_now()
    (message,) = smtp.messages
    assert message["Subject"].startswith("Backlog digest")
    assert FENCE in text_of(message) and "escaped" in text_of(message)
    assert [e.state for e in Email.objects.order_by("pk")] == ["in-backlog", "in-backlog", "sent"]


def one_click(message):
    """As a mail program does it: no cookie and no token."""
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = dict(message.raw_items())["List-Unsubscribe"].strip()
    assert url.startswith("<http") and url.endswith(">")
    path = urlsplit(url[1:-1]).path
    return path, lambda: Client(enforce_csrf_checks=True).post(
        path, {"List-Unsubscribe": "One-Click"}
    )


def test_one_click_stops_that_act_and_following_the_link_does_not(changed, admin, smtp, settings):
    settings.PUBLIC_URL = "https://regulatory-change-monitor.compliance.example.com"
    deliver_now()
    path, click = one_click(smtp.messages[0])
    assert "Stop alerts about Regulation (EU) 2099/1" in Client().get(path).text
    assert Client().post(path[:-1]).status_code == 404
    assert subscription_of(admin, changed).active

    assert [click().status_code for _ in range(2)] == [200, 200]
    amend("20220101", SCOPE, REPORT_30)
    for day, words in (("20200101", REPORT_30), ("20210101", REPORT_10)):
        amend(day, words, act="32099R0005", news=words == REPORT_10)
    deliver_now()
    assert [message["Subject"][:22] for message in smtp.messages[1:]] == ["Regulation (EU) 2099/5"]


def test_one_click_on_a_health_notice_leaves_alerts_about_the_law(act, admin, smtp):
    happen(act, "failing", title="Checks fail.")
    deliver_now()
    one_click(smtp.messages[0])[1]()
    happen(act, "recovered", title="Checks work.")
    amend("20210101", SCOPE, REPORT_10)
    deliver_now()
    assert len(smtp.messages) == 2 and "altered" in smtp.messages[1]["Subject"]


@pytest.mark.parametrize(
    ("url", "port", "starttls", "ssl", "password"),
    [
        ("smtp://mail.example", 25, False, False, ""),
        ("smtp://me:pw@127.0.0.1:1025/", 1025, False, False, "pw"),
        ("smtp://me:pw@mail.example:587", 587, True, False, "pw"),  # never a password in clear
        (" smtp+tls://me@firm.example:p%2Fw@mail.example ", 587, True, False, "p/w"),
        ("smtps://me:pw@mail.example", 465, False, True, "pw"),
    ],
)
def test_email_url_is_read(url, port, starttls, ssl, password):
    read = settings_under("mail", EMAIL_URL=url)["MAILERS"]["default"]["OPTIONS"]
    found = [read[name] for name in ("port", "use_tls", "use_ssl", "password")]
    assert found == [port, starttls, ssl, password]


@pytest.mark.parametrize(
    "url", ["mail.example", "imap://mail.example", "smtp://", "smtp://me:sec/ret@mail.example"]
)
def test_a_malformed_email_url_is_refused_without_repeating_it(url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must look like") as refusal:
        settings_under("mail", EMAIL_URL=url)
    assert "sec" not in str(refusal.value)
