from datetime import timedelta

import pytest
from django.utils import timezone
from lxml import html

from regwatch.acts.models import Act
from regwatch.jobs.example import load_example
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.report import report
from regwatch.jobs.runner import drain
from regwatch.law import read
from tests.standins.invented import text

ACT = "32099R0001"


def store(versions, act=ACT, news=False):
    """`versions` maps a day, as YYYYMMDD, to its sentences or to a whole file."""
    for day, held in versions.items():
        data = held if isinstance(held, bytes) else text(act, f"0{act[1:]}-{day}", held)
        document = read(data)
        version = version_for(document)
        version.news = news
        version.save()
        ingest(version, data, document)
    drain(report)
    return Act.objects.get(identifier=act)


def in_days(days):
    return f"{timezone.localdate() + timedelta(days=days):%Y%m%d}"


class Page:
    """A response, asked what a reader would see."""

    def __init__(self, response):
        assert response.status_code == 200
        self.tree = html.fromstring(response.content.decode())
        self.text = " ".join(self.tree.text_content().split())

    def __contains__(self, words):
        return words in self.text

    def texts(self, xpath):
        return [" ".join(node.text_content().split()) for node in self.tree.xpath(xpath)]

    def section(self, heading):
        (found,) = self.texts(f"//section[.//h2[normalize-space() = '{heading}']]")
        return found

    def link(self, words):
        return self.tree.xpath(f"//a[contains(normalize-space(), '{words}')]/@href")[0]

    @property
    def citations(self):
        return self.texts("//article//h3")


@pytest.fixture
def get(client, reader):
    client.force_login(reader)
    return lambda path, **query: Page(client.get(path, query, follow=True))


@pytest.fixture
def example(db):
    """The EU-style example act."""
    load_example()
    drain(report)
    return Act.objects.get(identifier="39999R0001")


@pytest.fixture
def amendment(example):
    """The example's richest report."""
    return example.reports.get(new_name="09999R0001-20251001")
