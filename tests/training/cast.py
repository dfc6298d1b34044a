"""A small invented language of duties, a tiny model that speaks it, and acts written in it."""

from functools import cache
from itertools import product
from random import Random

from classifier.config import Chain, Layer, Settings
from classifier.examples import Example
from regwatch.acts.models import Statement, Version
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.models import Job
from regwatch.jobs.report import report
from regwatch.jobs.runner import drain, run_next
from regwatch.law import read
from tests.standins.invented import text

ACT = "32099R0001"
MODALS = {
    "shall": "obligation",
    "shall not": "prohibition",
    "may only": "prohibition",
    "may": "permission",
    "is empowered to": "power",
    "has the right to": "right",
    "is deemed to": "none",
}
PEOPLE = ["keeper", "vet", "warden", "carrier", "breeder", "dealer", "curator", "ranger"]
DEEDS = ["feed", "weigh", "move", "ring", "groom", "sell"]
ANIMALS = ["otters", "herons", "wolves", "newts", "bison", "storks"]
TINY = Chain("tiny", (("learnt",),), (Layer("cnn", 24),))


def sentences(modal):
    found = [f"A {p} {modal} {d} {a}." for p, d, a in product(PEOPLE, DEEDS, ANIMALS)]
    Random(modal).shuffle(found)
    return found


def labelled(count, **overruled):
    labels = MODALS | {modal.replace("_", " "): label for modal, label in overruled.items()}
    return [Example.labelled(s, label) for m, label in labels.items() for s in sentences(m)[:count]]


@cache
def tiny(**overruled):
    from classifier.training import train

    return train(TINY, labelled(80, **overruled), Settings(epochs=8), progress=lambda _: None)


def publish(version, words, news=True):
    data = text(ACT, version, words)
    document = read(data)
    stored = version_for(document)
    Version.objects.filter(pk=stored.pk).update(news=news)
    ingest(stored, data, document)
    drain(report)
    return stored.reports.first()


def statement(words):
    return Statement.objects.get(text=words)


def work(task):
    """Run its job now, whenever it was due."""
    task.enqueue()
    assert run_next(Job.objects.filter(task=task.name))
    assert not Job.objects.exclude(error="").exists()
