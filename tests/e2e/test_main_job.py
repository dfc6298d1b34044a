"""Watch, publish, poll, read the email, follow its link: real processes all the way."""

import csv
import html
import os
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

from regwatch import example
from regwatch.law import snapshot_of
from tests.processes import ADMIN, Installation, eventually, scratch_database
from tests.smtp import MailServer, html_of, text_of
from tests.standins import EurLexStandIn, UkStandIn


@dataclass
class Story:
    act: str
    history: dict  # bytes by version; None where there is no English text
    news: tuple  # (version, bytes)
    shown: list  # citations that the report must show
    key: tuple | None = None  # (must be reported, may be reported)


@pytest.fixture
def invented():
    eu, uk = example.eu_versions("32099R0001"), example.uk_versions("ukpga/2099/1")
    return [
        Story(act, dict(list(texts.items())[:1]), list(texts.items())[1], [])
        for act, texts in (("32099R0001", eu), ("ukpga/2099/1", uk))
    ]


@pytest.fixture
def real(corpus):
    def key(source, new):
        with (corpus / source / "expected-changes.tsv").open() as file:
            row = next(r for r in csv.DictReader(file, delimiter="\t") if r["new"] == new)
        return set(row["changed"].split()), set(row["either"].split())

    eu, uk = corpus / "eu/acts/32015L0849", corpus / "uk/clml/ukpga-2018-12"
    *earlier, newest = [(path.stem, snapshot_of(path)) for path in sorted(eu.glob("*.fmx4"))]
    first = {"32015L0849": (eu / "32015L0849.xhtml").read_bytes(), "02015L0849-20150605": None}
    return [
        Story(
            "32015L0849",
            first | dict(earlier),
            newest,
            ["Article 2(1)(3)(g)", "Article 2(1)(3)(h)"],
            key("eu", "02015L0849-20241230"),
        ),
        Story(
            "ukpga/2018/12",
            {name: (uk / f"{name}.xml").read_bytes() for name in ("enacted", "2022-12-05")},
            ("2026-04-07", (uk / "2026-04-07.xml").read_bytes()),
            [],
            key("uk", "ukpga-2018-12/2026-04-07"),
        ),
    ]


@pytest.mark.parametrize(
    ("acts", "separate"),
    [
        ("invented", False),
        ("real", False),
        pytest.param("invented", True, marks=pytest.mark.services),
    ],
)
def test_a_new_version_brings_one_email_that_links_to_its_report(request, tmp_path, acts, separate):
    stories = request.getfixturevalue(acts)
    with EurLexStandIn() as eu, UkStandIn() as uk, MailServer() as mail:
        publishers = list(zip((eu, uk), stories, strict=True))
        for publisher, story in publishers:
            for version, data in story.history.items():
                form = "html" if data and b"<html" in data[:1000] else "text"
                publisher.publish(story.act, version, **{form: data})
        settings = {"REGWATCH_EURLEX_URL": eu.url, "REGWATCH_UK_URL": uk.url, "EMAIL_URL": mail.url}
        with Installation(tmp_path, **settings) as regwatch:
            session = regwatch.sign_up(_start(regwatch, separate))

            # `watch` only asks: it is beat and the worker that load the history.
            regwatch.run("watch", *(story.act for story in stories))
            history = sum(len(list(filter(None, story.history.values()))) - 1 for story in stories)
            eventually(lambda: _counts(regwatch) == (history + 2, history))
            regwatch.run("poll")
            assert not mail.messages

            for publisher, story in publishers:
                publisher.publish(story.act, *story.news)
            for _ in range(2):
                regwatch.run("poll")
                assert _counts(regwatch) == (history + 4, history + 2)
                assert [message["To"] for message in mail.messages] == [ADMIN["email"]] * 2
            assert regwatch.status()["healthy"]

            for story in stories:
                _check_report(regwatch, session, mail, story)
            assert "Traceback" not in regwatch.log
    assert not list(tmp_path.glob("celerybeat*"))


def _start(regwatch, separate):
    if not separate:
        return regwatch.start_site()
    database = regwatch.enter_context(scratch_database(os.environ["DATABASE_URL"]))
    regwatch.environment |= {"DATABASE_URL": database, "REDIS_URL": os.environ["REDIS_URL"]}
    link = regwatch.start_site("web")
    regwatch.start("worker")
    regwatch.start("beat")
    return link


def _counts(regwatch):
    status = regwatch.status()
    return status["versions"], status["reports"]


def _check_report(regwatch, session, mail, story):
    (message,) = [message for message in mail.messages if story.news[0] in text_of(message)]
    assert "obligation" in text_of(message)
    link = re.search(rf"{regwatch.url}/reports/\d+/", text_of(message))[0]
    assert link in html_of(message)
    page = session.get(link)
    assert (page.status_code, page.url) == (200, link)
    assert "<ins" in page.text
    for citation in story.shown:
        assert citation in html.unescape(page.text)
    if story.key:
        number = link.rstrip("/").rpartition("/")[2]
        code = f"print(*Report.objects.get(pk={number}).provisions.values_list('key', flat=True))"
        reported = set(_in_shell(regwatch, code).lower().split())
        changed, either = story.key
        assert changed <= reported
        numbered = {
            key for key in reported if re.fullmatch(r"(article|section)-.*|.*paragraph-.*", key)
        }
        assert numbered <= changed | either


def _in_shell(regwatch, code):
    return subprocess.check_output(
        [sys.executable, "manage.py", "shell", "-v0", "-c", code],
        env=regwatch.environment,
        text=True,
    )
