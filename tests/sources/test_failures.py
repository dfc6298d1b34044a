"""The publishers misbehave, and people hear when monitoring stops."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from regwatch.acts.models import Act, Snapshot, Version
from regwatch.alerts.models import Delivery
from regwatch.alerts.subscriptions import subscribe
from regwatch.jobs.fetch import PATIENCE, fetch
from regwatch.jobs.health import health
from regwatch.jobs.models import Job
from regwatch.jobs.publishers import SharedPace
from regwatch.jobs.report import report
from regwatch.jobs.requests import COMPARE_ATTEMPTS, request_upload
from regwatch.jobs.round import run_round
from regwatch.jobs.watch import watch
from regwatch.law.identifiers import Source
from tests.sources.conftest import EU_ACT, UK_ACT, events, publish, reported
from tests.sources.test_polling import both, load, states
from tests.standins import FAULTS, invented
from tests.standins.server import Reply


@pytest.mark.parametrize("fault", FAULTS)
def test_no_misbehaviour_stores_a_version_loses_one_or_alerts(
    publishers, eurlex, uk, settings, monkeypatch, fault
):
    if fault == "stall":
        settings.SOURCE_TIMEOUT = 0.5
    monkeypatch.setattr(SharedPace, "hold", lambda *_: None)
    old = [*load(eurlex, EU_ACT, 0), *load(uk, UK_ACT, 0)]
    new = [*publish(eurlex, EU_ACT, 1), *publish(uk, UK_ACT, 1)]
    # First where versions are listed, then where their texts are.
    for at_eurlex, at_uk in (("sparql", f"{UK_ACT}/data.xml"), ("document", new[1])):
        eurlex.misbehave(fault, on=at_eurlex)
        uk.misbehave(fault, on=at_uk)
        if at_uk == new[1] and fault in ("404", "406"):
            # An act's newest version is also served without a date.
            uk.cached[UK_ACT] = old[1:]
        problems = run_round().problems
        assert (Snapshot.objects.count(), events()) == (2, [])
        if at_eurlex == "document" and fault in ("404", "406"):
            assert states().count("no-english") == 2
        else:
            assert len(problems) == 2
            assert not health().healthy
        eurlex.behave()
        uk.behave()
    assert run_round().problems == []
    assert reported() == set(zip(old, new, strict=True))
    assert events() == ["version", "version"]
    assert health().healthy


@pytest.mark.parametrize("fault", ["202", "firewall", "cut-result", "cut-body", "no-law", "500"])
def test_a_broken_log_hides_nothing(publishers, uk, fault):
    load(uk, UK_ACT, 0)
    publish(uk, UK_ACT, 1)
    uk.misbehave(fault, on="log", times=1)
    assert run_round().problems
    run_round()
    assert events() == ["version"]


@both
def test_one_bad_act_holds_up_no_other(publishers, act):
    standin, good = publishers(act), act[:-1] + "2"
    for each in (act, good):
        publish(standin, each, 0, 1, 2)
        watch(each)
    standin.misbehave("403", on=act[1:])
    (problem,) = run_round().problems
    assert act in problem and "403" in problem
    assert set(Version.objects.filter(state="stored").values_list("act__identifier")) == {(good,)}
    standin.behave()
    run_round()
    assert (states(), events()) == (["stored"] * 6, [])


def test_a_publisher_that_refuses_is_not_asked_after_every_act(publishers, uk):
    for number in range(30):
        watch(f"ukpga/2099/{number}")
    uk.misbehave("403")
    run_round()
    assert Act.objects.exclude(problem="").count() == 30
    assert len(uk.requests) < 30


def test_people_hear_once_of_an_outage_and_once_of_its_end(
    publishers, eurlex, admin, reader, reviewer
):
    for act in (EU_ACT, "32099R0002"):
        load(eurlex, act, 0)
    subscribe(reader, Act.objects.last())
    last_good = Act.objects.first().checked
    eurlex.misbehave("503")
    heard = []
    for _ in range(5):
        run_round()
        heard.append(len(events()))
    assert heard == [0, 0, 1, 1, 1]
    assert Act.objects.first().checked == last_good
    eurlex.behave()
    run_round()
    run_round()
    assert sorted(Delivery.objects.values_list("event__kind", "user")) == [
        (kind, user.pk) for kind in ("failing", "recovered") for user in (admin, reader)
    ]


def test_a_new_text_that_keeps_failing_is_an_outage_too(publishers, uk):
    load(uk, UK_ACT, 0)
    (name,) = publish(uk, UK_ACT, 1)
    uk.misbehave("500", on=name)
    waits = []
    for _ in range(PATIENCE + 1):
        assert run_round().problems
        due = Job.objects.get(task=fetch.name).due
        waits.append(round((due - timezone.now()) / timedelta(minutes=1)))
    assert events() == ["failing"]
    assert waits[:5] == [5, 15, 45, 60, 60]


def test_an_old_text_that_never_comes_is_left_to_the_sweep(publishers, uk):
    publish(uk, UK_ACT, 0, 1)
    uk.misbehave("500", on="enacted")
    watch(UK_ACT)
    for _ in range(PATIENCE):
        run_round()
    assert health().healthy
    assert states() == ["failed", "stored"]
    uk.behave()
    run_round(sweep=True)
    assert states() == ["stored", "stored"]


def test_retry_after_stops_every_request_to_that_publisher(publishers, eurlex, uk):
    publish(eurlex, EU_ACT, 0, 1, 2)
    watch(EU_ACT)
    eurlex.misbehave(Reply(429, headers={"Retry-After": "7200"}), on="document", times=1)
    run_round()
    asked = len(eurlex.requests)
    publish(uk, UK_ACT, 0)
    watch(UK_ACT)
    (problem,) = run_round().problems
    assert "asked us to wait" in problem
    assert (len(eurlex.requests), eurlex.count("document")) == (asked, 1)
    assert Job.objects.filter(task=fetch.name).earliest("due").due > timezone.now() + timedelta(
        minutes=110
    )
    assert Snapshot.objects.count() == 1


def test_workers_share_one_rate_limit(transactional_db):
    def turn(_):
        asked = time.monotonic()
        SharedPace(Source.UK).wait(0.1)
        connection.close()
        return asked, time.monotonic()

    with ThreadPoolExecutor(4) as workers:
        asked, granted = zip(*workers.map(turn, range(8)), strict=True)
    assert max(granted) - min(asked) >= 0.7


def test_a_dead_worker_shows_without_the_workers_help(publishers, eurlex):
    load(eurlex, EU_ACT, 0)
    assert health().healthy
    ago = timezone.now() - timedelta(hours=3)
    Act.objects.update(checked=ago, check_due=ago + timedelta(hours=1))
    (problem,) = health().problems
    assert "2\xa0hours overdue" in problem
    assert Act.objects.get().overdue
    run_round()
    assert health().as_dict()["healthy"] is True


def test_work_that_nobody_takes_up_shows_too(db):
    report.enqueue(1, wait=timedelta(minutes=-5))
    assert health().healthy
    report.enqueue(1, wait=timedelta(minutes=-20))
    assert not health().healthy


def test_an_upload_that_crashes_its_comparison_is_given_up(publishers, reader, monkeypatch):
    monkeypatch.setattr("regwatch.jobs.requests.Findings", None)
    old, new = invented(UK_ACT, 2).values()
    upload = request_upload("old.xml", old, "new.xml", new, reader)
    failed = [bool(run_round().problems) for _ in range(COMPARE_ATTEMPTS + 1)]
    assert failed == [True] * COMPARE_ATTEMPTS + [False]
    upload.refresh_from_db()
    assert (upload.state, health().healthy) == ("failed", True)
