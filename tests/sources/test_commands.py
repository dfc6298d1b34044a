import pytest
from click.testing import CliRunner
from django.utils import timezone

from regwatch import example
from regwatch.acts.models import Act, Event, Snapshot
from regwatch.cli import regwatch
from regwatch.jobs.example import load_example, remove_example
from regwatch.jobs.round import run_round
from regwatch.law.identifiers import InvalidIdentifier
from regwatch.reports.models import Change, Report
from tests.sources.conftest import EU_ACT, UK_ACT, publish
from tests.standins.invented import clml, duties, formex, xhtml


@pytest.fixture
def run(publishers, monkeypatch):
    monkeypatch.setattr("regwatch.home.open_home", lambda: None)  # the test's database is open
    return lambda *args: CliRunner().invoke(regwatch, args, catch_exceptions=False)


def test_acts_can_be_watched_while_a_publisher_is_down(run, eurlex, uk):
    publish(eurlex, EU_ACT, 0, 1)
    publish(uk, UK_ACT, 0)
    uk.misbehave("503")
    watching = run("watch", EU_ACT, f"https://www.legislation.gov.uk/{UK_ACT}/contents")
    assert watching.exit_code == 0
    assert "Regulation on zoos (2 versions)" in watching.stdout
    assert "not listed yet" in watching.stdout

    failed = run("poll")
    assert failed.exit_code == 1
    assert "HTTP 503" in failed.stderr
    uk.behave()
    (name,) = publish(eurlex, EU_ACT, 2)
    assert run("poll").stdout.splitlines() == [
        f"New version: {EU_ACT} {name}",
        "Checked 2 acts, and stored 2 new versions.",
    ]
    assert run("watch", "--stop", UK_ACT).exit_code == 0
    assert run("watch", "--stop", UK_ACT).exit_code == 1
    assert Act.objects.get(watched=True).identifier == EU_ACT


def test_a_job_that_crashes_is_named_without_a_traceback(run, uk, monkeypatch, caplog):
    publish(uk, UK_ACT, 0)
    monkeypatch.setattr("regwatch.jobs.poll.record_listing", None)
    for command in (["watch", UK_ACT], ["poll"]):
        failed = run(*command)
        assert (failed.exit_code, "TypeError" in failed.stderr) == (1, True)
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("slip", ["32099R01", example.EU_ACT])
def test_one_slip_watches_nothing(run, slip):
    with pytest.raises(InvalidIdentifier):
        run("watch", EU_ACT, slip)
    assert not Act.objects.exists()


def test_the_sources_can_be_checked_and_a_failure_is_explained(run, eurlex, uk):
    name = "02099R0001-20200108"
    eurlex.publish(EU_ACT, name, formex(EU_ACT, name, duties(1)), xhtml(EU_ACT, name, duties(1)))
    eurlex.add_work("32099R0002", "On zoos", "2099-01-01")
    publish(uk, UK_ACT, 0, 1)
    uk.add_item(UK_ACT, "Zoos Act", "2099-01-01")
    check = ("check-sources", EU_ACT, UK_ACT, "--words", "zoos")
    passed = run(*check)
    assert (passed.exit_code, passed.stdout.count("  ok  ")) == (0, 9)

    eurlex.misbehave("firewall", on="document")
    uk.misbehave("404", on="log")
    failed = run(*check)
    assert failed.exit_code == 1
    assert "firewall" in failed.stdout and "REGWATCH_CONTACT" in failed.stdout
    assert "legislation.gov.uk (quiet check)" in failed.stderr
    assert not Act.objects.exists()


def test_the_example_goes_through_the_pipeline_and_leaves_nothing(publishers, eurlex, uk):
    load_example()
    load_example()
    assert run_round().problems == []
    assert eurlex.requests == uk.requests == []
    assert all(act.fictional for act in Act.objects.all())
    assert (Report.objects.current().count(), Event.objects.count()) == (6, 0)
    kinds = set(Change.objects.values_list("kind", flat=True))
    assert kinds == {"added", "removed", "modified", "moved", "commenced"}
    remove_example()
    assert not (Act.objects.exists() or Snapshot.objects.exists() or Report.objects.exists())


def test_a_publishers_words_cannot_steer_the_terminal(run, uk):
    title = "Zoos \x9b2J{0} %s <b>"
    uk.publish(UK_ACT, "enacted", clml(UK_ACT, "enacted", duties(0), title=title))
    assert "watching Zoos \ufffd2J{0} %s <b> (1 version)" in run("watch", UK_ACT).stdout
    Act.objects.update(failing_since=timezone.now(), problem="Down\nHealthy  yes\x1b[2J")
    assert run("status").stdout.endswith(" Down Healthy  yes\ufffd[2J\n")
