"""When an alert goes: held for its act, in a digest, or again on commencement."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from regwatch.accounts.models import User
from regwatch.acts.models import Act
from regwatch.alerts.digests import last_due
from regwatch.alerts.models import Email, Frequency, Preferences
from regwatch.alerts.subscriptions import unsubscribe
from regwatch.jobs.deliver import deliver_now, gather
from tests.alerts.conftest import FENCE, REPORT_10, SCOPE, amend, choose, flat


def listed(act):
    return act.versions.create(name="02099R0001-20220101", applies_from=date(2022, 1, 1), news=True)


def test_versions_found_in_one_poll_share_an_email(act, admin):
    listed(act)
    amend("20210101", SCOPE, REPORT_10)
    gather.run(0)
    assert not Email.objects.exists()

    amend("20220101", SCOPE, REPORT_10, FENCE)
    gather.run(0)
    email = Email.objects.get()
    assert email.subject.endswith("1 obligation added and 1 altered (2 updates)")
    assert email.text.index(FENCE) < email.text.index("escaped")


def test_a_version_that_does_not_come_holds_an_alert_only_for_minutes(act, admin, clock):
    listed(act)
    amend("20210101", SCOPE, REPORT_10)
    clock((timezone.now() + timedelta(minutes=6)).isoformat())
    gather.run(0)
    assert Email.objects.count() == 1


def test_a_daily_digest_comes_at_the_readers_own_hour_and_not_on_quiet_days(act, reader, clock):
    User.objects.update(time_zone="America/New_York")
    choose(reader, act, frequency=Frequency.DAILY)
    clock("2030-07-01T15:00Z")
    amend("20210101", SCOPE, REPORT_10)
    amend("20220101", SCOPE, REPORT_10, FENCE)
    for moment, emails in [("02T10:59", 0), ("02T11:00", 1), ("02T11:05", 1), ("03T12:00", 1)]:
        clock(f"2030-07-{moment}Z")
        deliver_now()
        assert Email.objects.count() == emails, moment
    assert Email.objects.get().deliveries.count() == 2


def test_a_weekly_digest_says_what_changed_or_that_nothing_did(act, reader, clock):
    choose(reader, act, frequency=Frequency.WEEKLY)

    def emails_at(moment, **health):
        clock(f"2030-01-{moment}Z")
        Act.objects.update(check_due=timezone.now(), checked=timezone.now(), **health)
        before = list(Email.objects.values_list("pk", flat=True))
        deliver_now()
        return Email.objects.exclude(pk__in=before)

    assert not emails_at("02T12:00")
    amend("20210101", SCOPE, REPORT_10)
    assert not emails_at("07T06:59")
    assert "1 obligation altered" in emails_at("07T07:00").get().subject
    assert not emails_at("08T07:00")

    quiet = emails_at("14T07:00").get()
    assert quiet.subject == "Weekly digest: nothing changed"
    assert "The checks ran: 1 act was checked on or after 14 January 2030" in flat(quiet.text)

    blind = emails_at("22T09:00", problem="HTTP 503").get()
    assert "1 act not checked" in blind.subject
    assert "othing changed" not in blind.subject + blind.text
    assert "may have been missed" in blind.text and "may have been missed" in blind.html


@given(
    now=st.datetimes(datetime(2026, 1, 1), datetime(2030, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    zone=st.sampled_from(["Europe/London", "Pacific/Kiritimati", "Australia/Lord_Howe"]),
    hour=st.integers(0, 23),
    day=st.integers(0, 6),
)
def test_a_weekly_digest_falls_on_the_chosen_local_day(now, zone, hour, day):
    preferences = Preferences(user=User(time_zone=zone), digest_hour=hour, digest_day=day)
    due = last_due(preferences, Frequency.WEEKLY, now)
    local = due.astimezone(ZoneInfo(zone))
    assert timedelta() <= now - due <= timedelta(days=7, hours=1)
    assert local.weekday() == day and local.hour in (hour, hour + 1)  # the clocks may skip it


def test_what_waits_for_a_digest_follows_a_change_of_mind(act, reader, reviewer):
    for user in (reader, reviewer):
        choose(user, act, frequency=Frequency.WEEKLY)
    amend("20210101", SCOPE, REPORT_10)
    choose(reader, act, frequency=Frequency.AT_ONCE)
    unsubscribe(reviewer, act)
    deliver_now()
    assert Email.objects.get().user == reader
    assert not reviewer.deliveries.exists()


@pytest.mark.parametrize("news", [True, False])
def test_a_version_published_ahead_alerts_on_its_day(act, admin, clock, news):
    clock("2030-01-01T12:00Z")
    amend("20300601", SCOPE, REPORT_10, news=news)
    deliver_now()
    clock("2030-05-31T21:00Z")
    deliver_now()
    ahead = [email.subject.endswith("not yet in force") for email in Email.objects.all()]
    assert ahead == [True] * news

    clock("2030-06-01T00:01Z")
    deliver_now()
    deliver_now()
    email = Email.objects.latest("pk")
    assert Email.objects.count() == news + 1
    assert email.subject.endswith("now applies, 1 obligation altered")
    assert "[new: 10]" in flat(email.text) and "not yet" not in email.text


def test_a_version_whose_text_came_after_its_day_alerts_once(act, admin, clock):
    clock("2021-12-01T12:00Z")
    listed(act)
    clock("2022-02-01T12:00Z")
    amend("20220101", SCOPE, REPORT_10)
    deliver_now()
    assert admin.deliveries.count() == 1
