"""From a watched act to stored versions and events, through the real jobs."""

from datetime import timedelta

import pytest
from django.utils import timezone

from regwatch.acts.models import Act, Snapshot, Version
from regwatch.alerts.models import Delivery
from regwatch.alerts.subscriptions import subscribe
from regwatch.jobs import poll
from regwatch.jobs.fetch import fetch
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.models import Job
from regwatch.jobs.round import run_round
from regwatch.jobs.runner import drain, run_next
from regwatch.jobs.watch import check_now, unwatch, watch
from regwatch.law import read
from regwatch.law.identifiers import Source
from regwatch.reports.models import Report
from tests.sources.conftest import EU_ACT, UK_ACT, events, publish, reported
from tests.standins.invented import clml, duties, formex, invented, text, xhtml

both = pytest.mark.parametrize("act", [EU_ACT, UK_ACT])


def load(standin, act, *positions):
    names = publish(standin, act, *positions)
    watch(act)
    assert run_round().problems == []
    return names


def states():
    return list(Version.objects.values_list("state", flat=True))


@both
def test_history_is_silent_and_a_new_version_alerts_once(publishers, admin, act):
    first, second = load(publishers(act), act, 0, 1)
    assert reported() == {(first, second)}
    assert events() == []

    (third,) = publish(publishers(act), act, 2)
    run_round()
    publishers(act).requests.clear()
    run_round()
    assert reported() == {(first, second), (second, third)}
    assert events("kind", "version__name") == [("version", third)]
    assert Delivery.objects.get().user == admin
    assert publishers(act).count("document") == 0


@both
def test_a_version_may_land_between_two_or_in_the_future(publishers, act):
    first, third = load(publishers(act), act, 0, 2)
    (second,) = publish(publishers(act), act, 1)
    future = "02099R0001-20990101" if act == EU_ACT else "2099-01-01"
    publishers(act).publish(act, future, text(act, future, duties(5)))
    run_round()
    assert reported() == {(first, second), (second, third), (third, future)}
    assert set(events("version__name")) == {(second,), (future,)}


@both
def test_only_a_reissue_with_other_words_is_an_event(publishers, act):
    _, name = load(publishers(act), act, 0, 1)
    publishers(act).publish(act, name, text(act, name, duties(1)).replace(b"><", b">\n<"))
    run_round()
    assert (events(), Snapshot.objects.count()) == ([], 2)
    publishers(act).publish(act, name, text(act, name, duties(2)))
    run_round()
    assert events("kind", "version__name") == [("reissue", name)]


def test_the_sweep_finds_what_the_log_left_out(publishers, uk):
    uk.misbehave("404", on="metadata")
    _, name = load(uk, UK_ACT, 0, 1)
    uk.publish(UK_ACT, name, clml(UK_ACT, name, duties(2)), logged=False)
    uk.publish(UK_ACT, "2021-01-01", clml(UK_ACT, "2021-01-01", duties(3)), logged=False)
    run_round()
    assert events() == []
    Act.objects.update(sweep_due=timezone.now())
    Version.objects.exclude(reread_due=None).update(reread_due=timezone.now())
    run_round()
    assert sorted(events()) == ["reissue", "version"]


def test_a_text_is_read_again_once_the_publishers_cache_has_expired(publishers, uk):
    _, name = load(uk, UK_ACT, 0, 1)
    publish(uk, UK_ACT, 1)
    run_round()
    soon = timezone.now() + timedelta(hours=2)
    assert Act.objects.get().sweep_due < soon
    assert Version.objects.get(name=name).reread_due < soon


def test_a_missing_english_text_is_shown_and_is_news_only_for_the_newest(publishers, eurlex):
    old, middle, newest = list(invented(EU_ACT, 4))[1:]
    for name in (old, newest):
        eurlex.publish(EU_ACT, name)
    load(eurlex, EU_ACT, 0, 2)
    assert states() == ["stored", "no-english", "stored", "no-english"]
    assert reported() == {(EU_ACT, middle)}

    publish(eurlex, EU_ACT, 1, 3)
    run_round()
    assert states() == ["stored"] * 4
    assert events("version__name") == [(newest,)]


def test_an_act_that_was_only_a_pdf_alerts_when_its_text_comes(publishers, uk):
    uk.publish(UK_ACT, "enacted", clml(UK_ACT, "enacted", []))
    watch(UK_ACT)
    assert run_round().problems == []
    assert states() == ["pdf-only"]
    publish(uk, UK_ACT, 0)
    run_round()
    assert (states(), events()) == (["stored"], ["version"])


def test_neighbours_are_fetched_in_a_format_that_they_share(publishers, eurlex):
    names = list(invented(EU_ACT, 6))[1:]

    def issue(n, *formats):
        made = {make: make(EU_ACT, names[n], duties(n)) for make in formats}
        eurlex.publish(EU_ACT, names[n], made.get(formex), made.get(xhtml))

    issue(0, xhtml)
    issue(1)
    issue(2, formex, xhtml)
    issue(3, formex, xhtml)
    watch(EU_ACT)
    run_round()
    issue(4, xhtml)
    run_round()
    made = Report.objects.order_by("new_name")
    assert list(made.values_list("old_snapshot__format", "new_snapshot__format")) == [
        ("html", "html"),
        ("formex", "formex"),
        ("html", "html"),
    ]


def test_history_loads_newest_first_and_lets_news_past(publishers, eurlex):
    names = publish(eurlex, EU_ACT, *range(5))
    act = watch(EU_ACT)
    drain(poll.poll_eu)
    assert act.progress() == (0, 5)
    for _ in range(2):
        run_next(Job.objects.filter(task=fetch.name))
    assert act.progress() == (2, 5)
    assert states() == ["waiting"] * 3 + ["stored"] * 2

    names += publish(eurlex, EU_ACT, 5)
    check_now(Act.objects.all())
    for _ in range(3):  # both publishers' polls, and one fetch
        run_next(Job.objects.all())
    assert states() == ["waiting"] * 3 + ["stored"] * 3


def test_first_listings_do_not_keep_other_acts_waiting(publishers, uk, monkeypatch):
    monkeypatch.setitem(poll.MAX_LISTINGS, Source.UK, 2)
    load(uk, UK_ACT, 0)
    for number in range(2, 8):
        publish(uk, f"ukpga/2099/{number}", 0)
        watch(f"ukpga/2099/{number}")
    publish(uk, UK_ACT, 1)
    check_now(Act.objects.all())
    run_next(Job.objects.filter(task=poll.poll_uk.name))
    assert Version.objects.filter(news=True).count() == 1
    assert Act.objects.filter(listed=None).count() == 4
    drain(poll.poll_uk)
    assert not Act.objects.filter(listed=None).exists()


def test_acts_that_await_their_sweep_are_still_checked(publishers, uk, monkeypatch):
    acts = [f"ukpga/2099/{number}" for number in range(4)]
    for act in acts:
        load(uk, act, 0)
    monkeypatch.setitem(poll.MAX_LISTINGS, Source.UK, 1)
    check_now(Act.objects.all(), sweep=True)
    uk.requests.clear()
    run_next(Job.objects.filter(task=poll.poll_uk.name))
    assert (uk.count("log"), uk.count("document")) == (4, 2)  # the listing is redirected once
    drain(poll.poll_uk)
    assert not Act.objects.filter(sweep_due__lte=timezone.now()).exists()


def test_a_scheduled_poll_checks_only_what_is_due(publishers, eurlex):
    load(eurlex, EU_ACT, 0)
    eurlex.requests.clear()
    poll.poll_eu.enqueue()
    drain(poll.poll_eu)
    assert eurlex.requests == []
    Act.objects.update(check_due=timezone.now())
    poll.poll_eu.enqueue()
    drain(poll.poll_eu)
    assert len(eurlex.requests) == 2


@both
def test_an_imported_version_is_not_fetched_but_alerts_when_it_is_published(publishers, act):
    data = list(invented(act, 2).values())[1]
    ingest(version_for(read(data)), data, read(data))
    load(publishers(act), act, 0)
    assert events() == []
    publish(publishers(act), act, 1)
    run_round()
    assert (events(), Snapshot.objects.count()) == (["version"], 2)


def test_an_act_takes_the_publishers_name_for_it(publishers, uk, reader):
    uk.aliases["uksi/2099/4"] = "wsi/2099/4"
    publish(uk, "wsi/2099/4", 0, 1)
    watch("uksi/2099/4")
    run_round()
    subscribe(reader, watch("uksi/2099/4"))
    run_round()
    act = Act.objects.get()
    assert (act.identifier, act.subscriptions.get().user) == ("wsi/2099/4", reader)
    assert states() == ["stored"] * 2


def test_what_came_while_an_act_was_not_watched_is_history(publishers, eurlex):
    load(eurlex, EU_ACT, 0)
    unwatch(Act.objects.get())
    publish(eurlex, EU_ACT, 1)
    run_round()
    assert states() == ["stored"]
    watch(EU_ACT)
    run_round()
    assert (states(), events()) == (["stored"] * 2, [])
