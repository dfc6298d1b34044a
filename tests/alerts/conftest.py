from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from regwatch.acts.models import Act, Event, Version
from regwatch.alerts.announce import announce
from regwatch.alerts.models import Subscription
from regwatch.alerts.subscriptions import save_subscription
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.report import report
from regwatch.jobs.runner import drain
from regwatch.law import read
from tests.standins.invented import text

ACT = "32099R0001"
REPORT_30 = "A keeper shall report an escaped animal within 30 days."
REPORT_10 = "A keeper shall report an escaped animal within 10 days."
FENCE = "A keeper shall inspect each fence every week."
FEED = "A keeper shall keep a record of all feed."
SCOPE = "This Regulation applies to zoos."
WIDER_SCOPE = "This Regulation applies to zoos and aquariums."


def store(data, *, news=True):
    """Put a fetched text of a watched act through the report job."""
    document = read(data)
    version = version_for(document)
    Act.objects.filter(pk=version.act_id).update(watched=True)
    Version.objects.filter(pk=version.pk).update(news=news)
    ingest(version, data, document, "http://127.0.0.1/fetched")
    drain(report)
    return version


def amend(day, *sentences, act=ACT, news=True, **options):
    """A consolidation with one article for each sentence."""
    return store(text(act, f"0{act[1:]}-{day}", sentences, **options), news=news)


def choose(user, act, **choices):
    return save_subscription(Subscription(user=user, act=act, **choices))


def happen(act, kind, **facts):
    event = Event.objects.create(act=act, kind=kind, key=str(Event.objects.count()), **facts)
    announce(event)
    return event


def flat(words):
    return " ".join(words.split())


@pytest.fixture
def act(db):
    """Its history: an article on scope, and one with a deadline."""
    amend("20200101", SCOPE, REPORT_30, news=False)
    return Act.objects.get()


@pytest.fixture
def clock(monkeypatch):
    """`clock("2030-01-07T07:00Z")` moves Django's time there, from where it runs on."""
    shift = timedelta()

    class Shifted(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + shift

    def move(moment):
        nonlocal shift
        shift += datetime.fromisoformat(moment) - timezone.now()

    monkeypatch.setattr(timezone, "datetime", Shifted)
    return move
