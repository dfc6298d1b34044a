"""Publishers that offer less than they might, or lag behind themselves."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from regwatch.acts.models import Snapshot, Version
from regwatch.jobs import report
from regwatch.jobs.fetch import FORMAT_PATIENCE, fetch
from regwatch.jobs.health import health
from regwatch.jobs.ingest import version_for
from regwatch.jobs.models import Job
from regwatch.jobs.round import run_round
from regwatch.jobs.watch import watch
from regwatch.law import read
from regwatch.reports.models import Report
from regwatch.sources.contract import Watched
from regwatch.sources.errors import SourceError
from tests.sources.conftest import EU_ACT, UK_ACT, client_of, events, publish, reported
from tests.sources.test_polling import both, load
from tests.standins.invented import SITE, clml, duties, formex, invented, xhtml
from tests.standins.server import Reply

EMPTY_FEED = Reply(200, b'<feed xmlns="http://www.w3.org/2005/Atom"/>')
OTHERS_FEED = Reply(
    200,
    b'<feed xmlns="http://www.w3.org/2005/Atom"><entry><updated>2020-01-01T00:00:00Z</updated>'
    b"<id>http://www.legislation.gov.uk/uksi/2099/7</id></entry></feed>",
)
DATED = "2021-01-01"


def publish_unlogged(uk):
    uk.publish(UK_ACT, DATED, clml(UK_ACT, DATED, duties(3)), logged=False)


def found_at_once():
    assert run_round().problems == []
    return events() == ["version"] and health().healthy


@pytest.mark.parametrize("log", ["404", EMPTY_FEED, OTHERS_FEED], ids=["missing", "empty", "stuck"])
def test_a_site_with_only_documents_is_monitored(publishers, uk, log):
    uk.misbehave(log, on="log")
    for kind in ("metadata", "robots"):
        uk.misbehave("404", on=kind)
    load(uk, UK_ACT, 0, 1)
    publish_unlogged(uk)
    assert found_at_once()


@pytest.mark.parametrize("missing", ["contents", "resources"])
def test_a_version_is_found_before_the_log_has_it(publishers, uk, missing):
    uk.misbehave("404", on=missing)
    load(uk, UK_ACT, 0, 1)
    publish_unlogged(uk)
    assert found_at_once()


def test_a_newest_version_that_has_no_link_to_itself_is_found_too(publishers, uk):
    load(uk, UK_ACT, 0, 1)
    answer = uk.answer

    def without_the_link(request):
        reply = answer(request)
        reply.body = reply.body.replace(f'title="{DATED}"'.encode(), b'title="current"')
        return reply

    uk.answer = without_the_link
    publish_unlogged(uk)
    assert found_at_once()


@pytest.mark.parametrize("late", [timedelta(), timedelta(days=30)], ids=["same-time", "backdated"])
def test_a_bare_entry_that_is_no_newer_than_the_last_is_followed_once(publishers, uk, late):
    uk.misbehave("404", on="metadata")
    last = datetime.now(UTC) + timedelta(hours=1)
    publish(uk, UK_ACT, 0)
    uk.log(UK_ACT, "", at=last.isoformat())
    load(uk, UK_ACT, 1)
    publish_unlogged(uk)
    uk.log(
        UK_ACT, f"<pbl:Document>{SITE}/{UK_ACT}/{DATED}</pbl:Document>", (last - late).isoformat()
    )
    assert found_at_once()
    uk.requests.clear()
    run_round()
    assert uk.count("document") == 0


@pytest.mark.parametrize("own_log", ["404", EMPTY_FEED], ids=["missing", "empty"])
def test_the_whole_log_vouches_for_an_act_without_its_own(publishers, uk, own_log):
    uk.misbehave(own_log, on=f"update/{UK_ACT}")
    load(uk, UK_ACT, 0, 1)
    uk.requests.clear()
    assert run_round().problems == []
    assert uk.count("document") == 0


def test_an_entry_that_names_no_version_has_the_current_text_read_again(publishers, uk):
    _, name = load(uk, UK_ACT, 0, 1)
    uk.publish(UK_ACT, name, clml(UK_ACT, name, duties(2)), logged=False)
    uk.log(UK_ACT, f"<pbl:Document>{SITE}/{UK_ACT}</pbl:Document>")
    run_round()
    assert events() == ["reissue"]


def test_an_overloaded_site_is_not_asked_after_every_act(uk):
    uk.misbehave("503")
    answers = dict(client_of(uk).check([Watched(f"ukpga/2099/{n}") for n in range(30)]))
    assert (len(answers), len(uk.requests) < 15) == (30, True)


@pytest.mark.parametrize("link", ["consolidates", "based_on"])
def test_a_graph_with_one_link_and_no_modification_dates_is_enough(publishers, eurlex, link):
    full = eurlex.graph
    unwanted = rf"cmr:lastModificationDate|cdm:act_consolidated_(?!{link})\w+"
    eurlex.graph = lambda: re.sub(unwanted, "cdm:other", full())
    load(eurlex, EU_ACT, 0, 1)
    publish(eurlex, EU_ACT, 2)
    assert found_at_once()


def test_a_corrigendum_has_the_newest_english_text_read_again(publishers, eurlex):
    full = eurlex.graph
    eurlex.graph = lambda: full().replace("cmr:lastModificationDate", "cdm:other")
    eurlex.publish(EU_ACT, "02099R0001-20990101")
    _, name = load(eurlex, EU_ACT, 0, 1)
    eurlex.publish(EU_ACT, name, formex(EU_ACT, name, duties(2)))
    eurlex.relate(f"{EU_ACT}R(01)", "corrects", EU_ACT)
    run_round()
    assert sorted(events()) == ["corrigendum", "reissue"]


@pytest.mark.parametrize(("status", "polls"), [(200, 1), (400, 1), (500, FORMAT_PATIENCE + 1)])
def test_html_serves_where_formex_cannot_be_had(publishers, eurlex, status, polls):
    name = "02099R0001-20200108"
    page, answer = xhtml(EU_ACT, name, duties(1)), eurlex.answer
    eurlex.publish(EU_ACT, name, html=page)
    eurlex.answer = lambda request: (
        Reply(status, page)
        if name in request.path and "fmx4" in request.headers["Accept"]
        else answer(request)
    )
    watch(EU_ACT)
    failed = [bool(run_round().problems) for _ in range(polls)]
    assert failed == [True] * (polls - 1) + [False]
    assert Snapshot.objects.get().format == "html"


def test_an_act_that_breaks_the_query_holds_up_no_other(eurlex):
    acts = [f"32099R{number:04}" for number in range(1, 17)]
    for act in acts:
        publish(eurlex, act, 0)
    answer = eurlex.answer
    eurlex.answer = lambda r: Reply(500) if acts[5] in r.query["query"] else answer(r)
    answers = dict(client_of(eurlex).check([*map(Watched, acts)]))
    assert [act for act in acts if isinstance(answers[act], SourceError)] == [acts[5]]
    eurlex.misbehave("503")
    eurlex.requests.clear()
    assert len(list(client_of(eurlex).check([*map(Watched, acts)]))) == 16
    assert len(eurlex.requests) == 3


@both
def test_history_that_failed_at_first_is_not_reported_as_news(publishers, act):
    standin = publishers(act)
    names = publish(standin, act, 0, 1)
    standin.misbehave("500", on=names[1])
    watch(act)
    assert run_round().problems
    standin.behave()
    names += publish(standin, act, 2)
    assert found_at_once()
    assert reported() == {(names[0], names[1]), (names[1], names[2])}
    assert Report.objects.get(event__isnull=False).old_name == names[1]


def test_a_text_that_is_awaited_between_two_polls_is_no_stall(publishers, eurlex):
    eurlex.publish(EU_ACT, "02099R0001-20990101")
    load(eurlex, EU_ACT, 0)
    earlier = timezone.now() - timedelta(minutes=40)
    Job.objects.update(last_done=earlier)
    assert Job.objects.filter(task=fetch.name).update(due=earlier) == 1
    assert health().healthy


def test_a_poll_tries_a_crashed_job_again_at_once(publishers, uk, monkeypatch):
    publish(uk, UK_ACT, 0, 1)
    watch(UK_ACT)
    with monkeypatch.context() as patched:
        patched.setattr(report, "Findings", None)
        assert "report" in run_round().problems[0]
    assert run_round().problems == []
    assert len(reported()) == 1


def test_an_imported_original_is_the_one_listed_under_another_name(publishers, uk):
    data = invented(UK_ACT, 1)["enacted"]
    uk.publish(UK_ACT, "made", clml(UK_ACT, "made", duties(0)))
    watch(UK_ACT)
    run_round()
    assert version_for(read(data)) == Version.objects.get()


def test_an_old_amendment_that_one_answer_left_out_is_not_new(publishers, eurlex):
    eurlex.relate("32099R0002", "amends", EU_ACT)
    load(eurlex, EU_ACT, 0, 1)
    full = eurlex.graph
    for graph in (lambda: full().replace("resource_legal_amends", "other"), full):
        eurlex.graph = graph
        eurlex.add_work("32099R0003", "Anything that has the graph loaded again")
        run_round()
    assert events() == []


def test_a_stored_version_that_is_withdrawn_is_no_outage(publishers, uk):
    *_, name = load(uk, UK_ACT, 0, 1, 2)
    uk.withdraw(UK_ACT, name)
    assert run_round(sweep=True).problems == []
    assert (len(reported()), events()) == (2, [])
