"""Reading alerts in the site, and choosing them."""

from django.urls import reverse

from regwatch.alerts.models import Email
from regwatch.alerts.subscriptions import subscription_of
from regwatch.jobs.deliver import deliver_now
from tests.alerts.conftest import FENCE, REPORT_10, SCOPE, amend, choose


def test_with_no_mail_server_an_email_is_kept_readable_and_marked_not_sent(act, admin, client):
    amend("20210101", SCOPE, REPORT_10, FENCE)
    deliver_now()
    client.force_login(admin)
    url = Email.objects.get().get_absolute_url()

    listing = client.get(reverse("mailbox")).text
    assert url in listing and "Not sent: no mail server is set" in listing
    for page in (client.get(url).text, client.get(f"{url}?plain").text):
        assert FENCE in page and "Not sent: no mail server is set" in page


def test_an_email_is_for_its_addressee_and_deliveries_are_for_admins(act, admin, reader, client):
    amend("20210101", SCOPE, REPORT_10)
    deliver_now()
    url = Email.objects.get().get_absolute_url()
    assert client.get(url).status_code == 302
    client.force_login(reader)
    assert client.get(url).status_code == 404
    assert url not in client.get(reverse("mailbox")).text
    assert client.get(reverse("deliveries")).status_code == 403
    assert client.post(reverse("resolve-emails")).status_code == 403


def test_the_box_on_an_act_subscribes_and_stops(act, reader, client):
    client.force_login(reader)
    switch = reverse("switch-subscription", args=[act.pk])
    assert "At once: every change in the whole act" in client.post(switch, follow=True).text
    assert "You are not told" in client.post(switch, {"stop": ""}, follow=True).text
    client.post(switch, {"provision": "article-2"})
    assert subscription_of(reader, act).provisions == ["article-2"]
    assert client.post(switch, {"provision": "article-99"}).status_code == 400


def test_choosing_provisions_keeps_one_that_has_since_been_removed(act, reader, client):
    choose(reader, act, provisions=["article-9"])
    client.force_login(reader)
    url = reverse("subscription", args=[act.pk])
    assert client.post(url, {"frequency": "daily", "provisions": ["x"]}).context["form"].errors

    client.post(url, {"frequency": "daily", "provisions": ["article-1", "article-9"]})
    held = subscription_of(reader, act)
    assert (held.frequency, held.provisions) == ("daily", ["article-1", "article-9"])
    client.post(url, {"frequency": "daily"})
    assert subscription_of(reader, act).provisions == []


def test_a_reader_can_follow_every_watched_act(act, reader, client):
    client.force_login(reader)
    choices = {"every_act": "weekly", "digest_hour": 9, "digest_day": 4, "health": "on"}
    client.post(reverse("subscriptions"), choices)
    amend("20210101", SCOPE, REPORT_10)
    assert reader.deliveries.get().frequency == "weekly"
    assert "1 more alert is waiting" in client.get(reverse("mailbox")).text
