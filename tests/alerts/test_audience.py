"""Who is alerted to what."""

from datetime import date

import pytest
from django.db import transaction

from regwatch.accounts.models import User
from regwatch.acts.models import Event, Search
from regwatch.alerts.announce import announce
from regwatch.alerts.models import Delivery, Email, Frequency, Preferences, Subscription
from regwatch.alerts.subscriptions import subscribe, subscribed_acts, unsubscribe
from regwatch.alerts.unsubscribing import stop
from regwatch.jobs import report as report_job
from regwatch.jobs.deliver import deliver_now
from regwatch.reports.models import Report
from tests.alerts.conftest import (
    FEED,
    FENCE,
    REPORT_10,
    REPORT_30,
    SCOPE,
    WIDER_SCOPE,
    amend,
    choose,
    flat,
    happen,
)


def told(event=None):
    deliveries = event.deliveries if event else Delivery.objects
    return sorted(deliveries.values_list("user__role", flat=True))


def test_admins_and_subscribers_hear_and_nobody_else(act, admin, reader, reviewer):
    subscribe(reader, act)
    amend("20210101", SCOPE, REPORT_10)
    assert told() == ["admin", "reader"]
    assert [list(subscribed_acts(user)) for user in (admin, reader, reviewer)] == [[act], [act], []]


def test_history_alerts_nobody(act, admin):
    amend("20210101", SCOPE, REPORT_10, news=False)
    assert Report.objects.exists() and not told()


def test_nobody_hears_who_opted_out_stopped_everything_or_left(act, admin, reader, reviewer):
    unsubscribe(admin, act)
    subscribe(reader, act)
    Preferences.objects.create(user=reader, stopped=True)
    subscribe(reviewer, act)
    User.objects.filter(pk=reviewer.pk).update(is_active=False)
    amend("20210101", SCOPE, REPORT_10)
    assert not told()


def test_the_first_admin_gets_what_happened_before_there_was_one(act):
    amend("20210101", SCOPE, REPORT_10)
    deliver_now()
    first = User.objects.create(email="first@example.com", role="admin")
    deliver_now()
    User.objects.create(email="second@example.com", role="admin")
    deliver_now()
    assert Email.objects.get().user == first


def test_an_event_and_its_deliveries_are_written_together_or_not_at_all(act, admin, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Delivery.objects, "bulk_create", lambda *_, **__: 1 / 0)
        amend("20210101", SCOPE, REPORT_10)
    assert not Event.objects.exists()

    report_job.report.run(act.pk)
    with transaction.atomic():
        announce(Event.objects.get())
    assert told() == ["admin"]


def test_a_change_that_is_no_duty_alerts_unless_narrowed_to_duties(act, admin, reader):
    choose(reader, act, duties_only=True)
    amend("20210101", WIDER_SCOPE, REPORT_30)
    assert told() == ["admin"]

    amend("20220101", SCOPE, REPORT_10)
    deliver_now()
    words = flat(reader.emails.get().text)
    assert "[new: 10]" in words and "aquariums" not in words and "Left out: 1" in words


def test_following_one_provision_brings_only_its_changes(act, reader):
    subscribe(reader, act, "article-2")
    amend("20210101", WIDER_SCOPE, REPORT_30)
    assert not told()
    amend("20220101", WIDER_SCOPE, REPORT_10, FENCE)
    deliver_now()
    words = reader.emails.get().text
    assert "Article 2" in words and "fence" not in words


def test_a_followed_provision_is_followed_to_its_new_number(act, reader):
    subscribe(reader, act, "article-2")
    amend("20210101", SCOPE, FENCE, REPORT_30)
    amend("20220101", SCOPE, FENCE, REPORT_10)
    assert told(Event.objects.latest("pk")) == ["reader"]


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("article-1", "article-1", True),
        ("article-1", "article-10", False),
        ("section-17", "section-17A", False),
        ("schedule-2", "schedule-2-paragraph-3", True),
        ("schedule-2-paragraph-3", "schedule-2", True),
        ("schedule-2-paragraph-3", "schedule-2-paragraph-30", False),
    ],
)
def test_which_provisions_a_choice_covers(mine, theirs, expected):
    assert Subscription(provisions=[mine]).covers(theirs) is expected


def test_a_pending_amendment_reaches_those_whose_provisions_it_may_touch(act, reader):
    choose(reader, act, provisions=["article-2"], duties_only=True)
    assert told(happen(act, "pending", provisions=["article-2"])) == ["reader"]
    assert told(happen(act, "pending", provisions=[])) == ["reader"]
    assert told(happen(act, "pending", provisions=["article-1"])) == []


def test_a_version_between_two_alerts_only_what_each_person_has_not_had(act, admin, reader):
    amend("20220101", SCOPE, REPORT_10, FENCE)
    deliver_now()
    subscribe(reader, act)
    amend("20210101", WIDER_SCOPE, REPORT_10)
    deliver_now()

    second, newcomers = admin.emails.latest("pk").text, reader.emails.get().text
    assert "aquariums" in second and "escaped" not in second
    assert "aquariums" in newcomers and "escaped" in newcomers
    assert "Followed by: the version of 1 January 2022" in second


def test_a_change_alerts_once_even_while_another_late_version_is_awaited(act, admin):
    amend("20230101", SCOPE, REPORT_30, FENCE, FEED)
    act.versions.create(name="02099R0001-20220101", applies_from=date(2022, 1, 1), news=True)
    amend("20210101", SCOPE, REPORT_30, FENCE)
    amend("20220101", SCOPE, REPORT_30, FENCE, FEED)
    assert Report.objects.current().count() == 3 and told() == ["admin"]


def test_a_change_that_is_undone_and_made_again_alerts_each_time(act, admin):
    for year, words in enumerate([REPORT_10, REPORT_30, REPORT_10], 2021):
        amend(f"{year}0101", SCOPE, words)
    assert told() == ["admin"] * 3


def test_a_reissued_text_alerts(act, admin):
    amend("20200101", SCOPE, REPORT_30, FEED, news=False)
    deliver_now()
    assert "text re-issued, 1 obligation added" in Email.objects.get().subject


@pytest.mark.parametrize(("starts", "alerts"), [(date(2021, 1, 1), 1), (date(2999, 1, 1), 2)])
def test_a_repeal_reaches_everyone_once_unless_the_first_was_advance_notice(
    act, reader, starts, alerts
):
    choose(reader, act, provisions=["article-99"], duties_only=True)
    happen(act, "repeal", instrument="32099R0002", applies_from=starts)
    amend("20210101", repealed_by="32099R0002")
    assert told() == ["reader"] * alerts


def test_health_goes_at_once_to_admins_and_the_acts_subscribers(act, admin, reader, reviewer):
    choose(reader, act, frequency=Frequency.WEEKLY)
    event = happen(None, "failing", title="Checks fail.", details={"acts": [act.pk]})
    assert told(event) == ["admin", "reader"]
    deliver_now()
    assert reader.emails.get().kind == Email.Kind.HEALTH


def test_new_acts_go_to_the_searchs_followers_in_one_email(admin, reader):
    search = Search.objects.create(source="eu", words="zoos")
    search.followers.add(reader)
    for number in ("32099R0007", "32099R0008"):
        happen(None, "new-act", search=search, instrument=number, title=f"Act {number} on zoos")
    deliver_now()
    email = Email.objects.get()
    assert email.user == reader and "2 found" in email.subject
    assert "CELEX:32099R0007" in email.text and "CELEX:32099R0008" in email.text


def test_a_search_ends_when_its_last_follower_stops_it_from_an_email(admin, reader):
    search = Search.objects.create(source="eu", words="zoos")
    search.followers.add(admin, reader)
    happen(None, "new-act", search=search, instrument="32099R0007")
    deliver_now()
    stop(reader.emails.get())
    assert search.followers.get() == admin
    for _ in range(2):
        stop(admin.emails.get())
    assert not Search.objects.exists()


def test_a_waiting_email_is_not_sent_once_its_search_has_ended(reader, smtp):
    search = Search.objects.create(source="eu", words="zoos")
    search.followers.add(reader)
    for number in ("32099R0007", "32099R0008"):
        happen(None, "new-act", search=search, instrument=number)
        deliver_now()
    first, second = reader.emails.order_by("pk")
    reader.emails.filter(pk=second.pk).update(state=Email.State.QUEUED)
    stop(first)
    deliver_now()
    assert reader.emails.get(pk=second.pk).state == Email.State.CANCELLED
