"""Small acts for these tests, stored through the real pipeline."""

from django.test import Client

from regwatch.acts.models import Version
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.register import update_register
from regwatch.jobs.report import report
from regwatch.jobs.runner import drain
from regwatch.law import read
from tests.standins.invented import text

ACT = "ukpga/2099/1"
REPORTING = "A keeper must report an escaped animal to the inspector within 30 days."
SOONER = REPORTING.replace("30", "10")
RECORDS = "An operator must keep a written record of every veterinary treatment."
FEEDING = "A visitor must not feed any animal in an enclosure."
APPEAL = "A licence holder may appeal to the tribunal against the refusal."
HTMX = {"HX-Request": "true"}


def store(data, *, news=False):
    document = read(data)
    version = version_for(document)
    Version.objects.filter(pk=version.pk).update(news=news)
    ingest(version, data, document, "http://127.0.0.1/fetched")
    drain(report, update_register)
    return version


def arrive(name, *sentences, news=False, act=ACT, **options):
    """A version with one section for each sentence."""
    return store(text(act, name, sentences, **options), news=news)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client
