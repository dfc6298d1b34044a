"""From a version's bytes to its reports, in whatever order versions arrive."""

from collections import OrderedDict
from contextvars import copy_context
from itertools import pairwise
from uuid import uuid4

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from regwatch import example
from regwatch.acts import store
from regwatch.acts.models import Event, Part, Provision, Snapshot, Statement, Version
from regwatch.analysis.analyse import analyse
from regwatch.jobs.ingest import ingest, version_for
from regwatch.jobs.models import Job
from regwatch.jobs.queue import LeaseLost, current_job
from regwatch.jobs.report import report
from regwatch.jobs.requests import (
    compare_requested,
    explain,
    recount_statement,
    request_comparison,
    request_explanation,
    request_upload,
)
from regwatch.jobs.runner import drain
from regwatch.labels.models import Correction, Prediction
from regwatch.labels.predictions import predict
from regwatch.labels.registry import active_model
from regwatch.law import UnreadableDocument, read
from regwatch.reports.building import Findings
from regwatch.reports.labelling import relabel, relabel_statement
from regwatch.reports.models import Report
from regwatch.reports.values import report_value
from tests.standins.invented import duties, invented, text, xhtml

pytestmark = pytest.mark.django_db

ACT = "32099R0001"
TEXTS = invented(ACT, 5)
NAMES = list(TEXTS)
URL = "http://127.0.0.1/fetched"


def arrive(data, *, news=False, url=URL, finish=True):
    document = read(data)
    version = version_for(document)
    if news:
        Version.objects.filter(pk=version.pk).update(news=True)
    ingest(version, data, document, url)
    if finish:
        drain(report)
        assert not Job.objects.filter(task="report").exists()
    return version


def spans(reports):
    return sorted(reports.values_list("old_name", "new_name"), key=lambda s: NAMES.index(s[1]))


@settings(max_examples=12)
@given(order=st.permutations(NAMES))
def test_any_order_of_arrival_ends_with_each_version_against_its_predecessor(order):
    with transaction.atomic():
        for name in order:
            arrive(TEXTS[name])
        assert spans(Report.objects.current()) == list(pairwise(NAMES))
        assert not Event.objects.exists()
        transaction.set_rollback(True)


def test_a_version_between_two_supersedes_the_spanning_report_and_is_announced_alone():
    arrive(TEXTS[NAMES[0]])
    arrive(TEXTS[NAMES[2]], news=True)
    spanning = Report.objects.get()
    arrive(TEXTS[NAMES[1]], news=True)

    spanning.refresh_from_db()
    assert spanning.state == Report.State.SUPERSEDED
    assert spans(Report.objects.current()) == list(pairwise(NAMES[:3]))
    assert [e.version.name for e in Event.objects.order_by("pk")] == [NAMES[2], NAMES[1]]


def test_a_report_waits_for_a_predecessor_being_fetched_but_not_for_one_that_failed():
    first = arrive(TEXTS[NAMES[0]])
    between = first.act.versions.create(
        name=NAMES[1], applies_from=read(TEXTS[NAMES[1]]).applies_from
    )
    arrive(TEXTS[NAMES[2]], news=True)
    assert not Report.objects.exists()

    between.state = Version.State.FAILED
    between.save()
    report.run(first.act_id)
    assert Event.objects.get().report.old_name == NAMES[0]


def test_a_run_that_dies_halfway_is_finished_by_the_next(monkeypatch):
    for name in NAMES[:3]:
        version = arrive(TEXTS[name], news=name != NAMES[0], finish=False)
    save = Findings.save

    def die_the_second_time(self):
        saved = save(self)
        if Report.objects.count() == 2:
            raise OSError("disk full")
        return saved

    with monkeypatch.context() as patch, pytest.raises(OSError, match="disk full"):
        patch.setattr(Findings, "save", die_the_second_time)
        report.run(version.act_id)
    report.run(version.act_id)
    report.run(version.act_id)
    assert spans(Report.objects.all()) == list(pairwise(NAMES[:3]))
    assert Event.objects.count() == 2


def test_other_bytes_with_the_same_text_are_kept_and_change_nothing():
    arrive(TEXTS[NAMES[0]])
    arrive(TEXTS[NAMES[1]])
    arrive(TEXTS[NAMES[1]].replace(b"<ARTICLE", b"\n  <ARTICLE"))
    assert Snapshot.objects.count() == 3
    assert Report.objects.count() == 1
    assert not Event.objects.exists()


@pytest.mark.parametrize(("url", "events"), [(URL, ["reissue"]), ("", [])])
def test_a_reissue_is_reported_and_announced_only_if_the_publisher_made_it(url, events):
    for name in NAMES[:3]:
        arrive(TEXTS[name])
    arrive(text(ACT, NAMES[1], [*duties(1), "A keeper shall not feed the public."]), url=url)

    reissue = Report.objects.get(kind=Report.Kind.REISSUE)
    assert [change.citation for change in reissue.changes.all()] == ["Article 4"]
    assert list(Event.objects.values_list("kind", flat=True)) == events
    current = Report.objects.current().get(kind=Report.Kind.VERSION, new_name=NAMES[1])
    assert current.new_snapshot == reissue.new_snapshot


@pytest.mark.parametrize(
    ("arrivals", "reported_in"),
    [
        ([(text, 1), (xhtml, 1), (text, 2), (xhtml, 2)], "formex"),
        ([(text, 1), (xhtml, 1), (xhtml, 2), (text, 2)], "formex"),
        ([(xhtml, 1), (text, 1), (text, 2), (xhtml, 2)], "formex"),
        ([(xhtml, 1), (text, 2), (xhtml, 2)], "html"),  # its Formex never had the earlier words
    ],
)
def test_a_reissue_in_two_formats_is_reported_once(arrivals, reported_in):
    for form, wording in arrivals:
        arrive(form(ACT, NAMES[1], duties(wording)))
    assert Report.objects.get(kind=Report.Kind.REISSUE).new_snapshot.format == reported_in
    assert Event.objects.get().kind == Event.Kind.REISSUE


def test_versions_are_compared_in_a_format_that_both_have_once_there_is_one():
    arrive(xhtml(ACT, NAMES[1], duties(1)))
    arrive(TEXTS[NAMES[2]], news=True)
    arrive(xhtml(ACT, NAMES[2], duties(2)))
    current = Report.objects.current().get()
    assert (current.old_snapshot.format, current.new_snapshot.format) == ("html", "html")
    assert Event.objects.count() == 1


def test_an_unchanged_statement_is_stored_and_classified_once():
    for data in TEXTS.values():
        version = arrive(data)
    assert Statement.objects.filter(text=duties(0)[1]).count() == 1
    assert Provision.objects.filter(key="article-2").count() == 1
    assert Prediction.objects.count() == Statement.objects.count()
    version.refresh_from_db()
    assert version.tally["obligation"] == len(duties(4))


@pytest.mark.parametrize("versions", [example.eu_versions, example.uk_versions])
def test_what_is_stored_reads_back_as_it_was_found(versions):
    def visible(statement):
        return statement and (statement.printed, statement.text, statement.citation, statement.path)

    def shown(side):
        return side and (visible(side.statement), side.prediction, side.label)

    def outline(value):
        return [
            (c.kind, c.redline, c.signals, c.minor, len(c.affected), shown(c.old), shown(c.new))
            for c in value.changes
        ]

    documents = [read(data) for data in versions().values()]
    for data in versions().values():
        version = arrive(data)
    parts = Part.objects.filter(provision__placements__version=version)
    assert [
        visible(p.value) for p in parts.order_by("provision__placements__position", "position")
    ] == [visible(part) for provision in documents[-1].provisions for part in provision.parts]
    for old, new in pairwise(documents):
        found = analyse(old, new, lambda texts: predict(active_model(), texts), "")
        assert found.changes
        assert outline(report_value(Report.objects.get(new_name=new.version))) == outline(found)


def test_a_correction_shows_in_stored_reports_and_in_later_ones(reviewer):
    arrive(TEXTS[NAMES[0]])
    arrive(TEXTS[NAMES[1]])
    deadline = Statement.objects.get(text=duties(1)[0])
    Correction.objects.create(
        statement=deadline, fingerprint=deadline.fingerprint, label="power", by=reviewer
    )
    relabel_statement(deadline.fingerprint)
    arrive(TEXTS[NAMES[2]])
    assert deadline.changes_to.get().new_label == deadline.changes_from.get().old_label == "power"
    assert deadline.changes_to.get().old_label == "obligation"


def test_any_two_versions_are_compared_once_and_alert_nobody(reader):
    versions = [arrive(data) for data in TEXTS.values()]
    asked = request_comparison(versions[0], versions[4], reader)
    drain(compare_requested)
    again = request_comparison(versions[0], versions[4], reader)
    assert (again, again.state, again.change_count) == (asked, Report.State.READY, 5)
    assert asked not in Report.objects.current()
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("other", "problem"),
    [(b"", "new.xml: "), (text("32099R0002", "32099R0002", duties(1)), "32099R0002")],
)
def test_an_upload_that_cannot_be_compared_says_why(reader, other, problem):
    asked = request_upload("old.xml", TEXTS[NAMES[0]], "new.xml", other, reader)
    drain(compare_requested)
    asked.refresh_from_db()
    assert asked.state == Report.State.FAILED
    assert problem in asked.problem


def test_relabelling_costs_no_query_for_each_change(django_assert_max_num_queries):
    arrive(text(ACT, NAMES[0], duties(1)))
    arrive(text(ACT, NAMES[1], [f"A firm must keep record {n}." for n in range(40)]))
    found = Report.objects.get()

    def stored():
        return list(found.changes.values()), list(found.provisions.values())

    before = stored()
    found.changes.update(label="", group=0, shift=-1)
    found.provisions.update(summary={})
    with django_assert_max_num_queries(15):
        relabel(found)
    assert stored() == before


def test_a_readers_request_writes_nothing_once_its_lease_is_lost(reader):
    version = arrive(TEXTS[NAMES[0]])
    Version.objects.update(tally={})
    statement = Statement.objects.get(text=duties(0)[0])
    upload = request_upload("old.xml", b"", "new.xml", b"", reader)
    explanation = request_explanation(statement, active_model())
    recount_statement.enqueue(statement.pk)
    for task in (compare_requested, explain, recount_statement):
        job = Job.objects.get(task=task.name)
        job.lease = uuid4()
        context = copy_context()
        context.run(current_job.set, job)
        with pytest.raises(LeaseLost):
            context.run(task.run, job.subject)
    for row in (version, upload, explanation):
        row.refresh_from_db()
    assert (version.tally, upload.state, explanation.words) == ({}, Report.State.WAITING, None)


refused_endings = pytest.mark.parametrize(
    "ending",
    [
        b"</body>Served from a cache.",
        b"<div %b></div></body>" % b" ".join(b'a%d=""' % number for number in range(201)),
    ],
    ids=["text after the body", "201 attributes"],
)


@refused_endings
def test_a_new_upload_is_held_to_every_check(ending, reader):
    page = xhtml(ACT, NAMES[1], duties(7))
    upload = request_upload("old", page.replace(b"</body>", ending), "new", page, reader)
    drain(compare_requested)
    upload.refresh_from_db()
    assert upload.state == Report.State.FAILED and upload.problem.startswith("old: ")


@refused_endings
def test_a_page_that_an_earlier_release_stored_is_still_reported_on(ending, monkeypatch):
    old, new = (
        xhtml(ACT, name, duties(count)) for name, count in zip(NAMES[1:3], (2, 3), strict=True)
    )
    stored = old.replace(b"</body>", ending)
    with pytest.raises(UnreadableDocument):
        read(stored)
    ingest(version_for(read(old)), stored, read(old))
    monkeypatch.setattr(store, "_documents", OrderedDict())  # as after a restart
    arrive(new)
    assert spans(Report.objects.current()) == [(NAMES[1], NAMES[2])]
    assert Report.objects.get().changes.count() == 2  # a time limit, and a new duty
