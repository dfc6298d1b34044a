"""Deciding on changes, alone and at the same time as someone else."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import combinations
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from lxml import html

from regwatch.audit.models import Entry
from regwatch.jobs.requests import compare_requested, request_comparison
from regwatch.jobs.runner import drain
from regwatch.labels.models import Correction
from regwatch.reports.models import Change, Report
from regwatch.review.models import Note, Triage
from regwatch.review.triage import decide
from regwatch.review.worklist import Worklist
from tests.review.acts import (
    APPEAL,
    FEEDING,
    HTMX,
    RECORDS,
    REPORTING,
    SOONER,
    arrive,
    signed_in,
)


class Editor:
    """Someone who has opened a form, and will send it as their browser would."""

    def __init__(self, user, url):
        self.client, self.url = signed_in(user), url
        self._read(self.client.get(url, headers=HTMX))

    def _read(self, response):
        self.text = response.text
        forms = html.fromstring(f"<div>{response.text}</div>").forms
        self.fields = dict(forms[0].form_values()) if forms else None

    def save(self, **typed):
        self._read(self.client.post(self.url, self.fields | typed, headers=HTMX))
        return self.text


def editor(user, change):
    return Editor(user, reverse("triage-change", args=[change.pk]))


def test_a_decision_is_shown_and_recorded_with_its_text_and_model(deadline, reviewer, reader):
    editor(reviewer, deadline).save(
        status="action", owner=reader.pk, due="2020-03-01", note="Ask Ops"
    )

    page = signed_in(reader).get(deadline.get_absolute_url()).text
    assert all(words in page for words in ("Action needed", "Overdue since 1 Mar 2020", "Ask Ops"))
    assert "data-edit" not in page
    entry = Entry.objects.get(topic="triage")
    assert entry.summary == (
        "Status: Open → Action needed. Owner: none → Reader. Due date: none → 1 March 2020."
        " Note: Ask Ops"
    )
    assert (entry.by, entry.model) == (reviewer.email, deadline.report.model.name)
    assert entry.text == f"Before (obligation): {REPORTING}\nAfter (obligation): {SOONER}"


def test_two_people_editing_different_fields_both_keep_theirs(deadline, reviewer, admin):
    first, second = editor(reviewer, deadline), editor(admin, deadline)
    first.save(status="assessing", note="Mine")
    assert "meanwhile" not in second.save(due="2030-01-02", note="And mine")

    triage = Triage.objects.get()
    assert (triage.status, triage.due) == ("assessing", date(2030, 1, 2))
    assert [note.text for note in triage.notes.all()] == ["Mine", "And mine"]


def test_the_second_to_set_a_field_is_told_and_may_then_insist(deadline, reviewer, admin):
    first, second = editor(reviewer, deadline), editor(admin, deadline)
    first.save(status="action")
    answer = second.save(status="done", owner=admin.pk, note="Kept")

    assert "Reviewer set the status to “Action needed” meanwhile, so your “Done”" in answer
    triage = Triage.objects.get()
    assert (triage.status, triage.owner, triage.notes.get().text) == ("action", admin, "Kept")
    second.save(status="done")
    assert Triage.objects.get().status == "done"
    assert Note.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_decisions_made_in_the_same_instant_all_land(deadline, reviewer, admin):
    edits = [({"status": "done"}, reviewer), ({"owner": admin}, admin), ({"due": date.max}, admin)]
    ready = Barrier(len(edits))

    def save(values, user):
        ready.wait()
        try:
            return decide({deadline.pk: 0}, values, "A note", user)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(edits)) as pool:
        assert list(pool.map(save, *zip(*edits, strict=True))) == [[], [], []]
    triage = Triage.objects.get()
    assert (triage.status, triage.owner, triage.due) == ("done", admin, date.max)
    assert triage.notes.count() == 3


def test_an_owner_and_a_due_date_can_be_taken_off(deadline, reviewer):
    editor(reviewer, deadline).save(owner=reviewer.pk, due="2030-01-02")
    editor(reviewer, deadline).save(owner="", due="")
    assert Triage.objects.values_list("owner", "due").get() == (None, None)


@pytest.mark.parametrize(("field", "value"), [("due", "31/31/2030"), ("note", "x" * 10_001)])
def test_a_bad_value_saves_nothing_and_keeps_what_was_typed(deadline, reviewer, field, value):
    form = editor(reviewer, deadline)
    assert "errorlist" in form.save(status="done", **{field: value})
    assert form.fields[field].strip() == value
    assert not Triage.objects.exists()


def test_bulk_sets_only_what_is_filled_in_and_spares_what_changed_since(amendment, reviewer, admin):
    first, second, *_ = ids = list(amendment.changes.values_list("pk", flat=True))
    decide({first: 0}, {"owner": admin}, "", admin)
    decide({second: 0}, {"status": "action"}, "", admin)
    ticked = {"rows": [f"{pk}:0" for pk in ids], "status": "done", "owner": "", "due": ""}

    answer = signed_in(reviewer).post(reverse("triage-many"), ticked, follow=True)

    assert "Admin set the status to “Action needed” meanwhile" in answer.text
    statuses = dict(Triage.objects.values_list("change", "status"))
    assert statuses == dict.fromkeys(ids, "done") | {second: "action"}
    assert Triage.objects.get(change=first).owner == admin


def test_bulk_can_take_in_every_change_that_matches_the_filters(amendment, reviewer):
    everything = {"everything": amendment.pk, "query": "label=prohibition", "status": "no-action"}
    signed_in(reviewer).post(reverse("triage-many"), everything)
    assert {triage.change.new.text for triage in Triage.objects.all()} == {FEEDING}


def test_every_page_of_the_worklist_is_its_share_of_the_whole(amendment, reviewer):
    arrive("2022-01-01", REPORTING, APPEAL, RECORDS, FEEDING)
    history = Change.objects.exclude(report=amendment).get()
    first, *others, last = amendment.changes.all()
    decide({history.pk: 0}, {"status": "assessing"}, "", reviewer)
    decide({last.pk: 0}, {"due": date(2020, 1, 1)}, "", reviewer)
    whole = [(change.pk, change.report_id) for change in (last, history, first, *others)]

    listed = Worklist(Change.objects.all())
    for start, stop in combinations(range(len(whole) + 2), 2):
        assert listed[start:stop] == whole[start:stop]


def test_the_worklist_holds_news_and_whatever_was_taken_up_from_history(amendment, reviewer):
    arrive("2022-01-01", REPORTING, APPEAL, RECORDS, FEEDING)
    assert Worklist(Change.objects.all())[:] == list(amendment.changes.values_list("pk", "report"))
    history = Change.objects.exclude(report=amendment).get()
    decide({history.pk: 0}, {"due": date(2020, 1, 1)}, "", reviewer)

    def listed(query=""):
        page = html.fromstring(signed_in(reviewer).get(reverse("triage") + query).text)
        return [int(pk) for pk in page.xpath("//@data-change")]

    assert listed()[0] == history.pk
    assert listed("?status=overdue") == [history.pk]
    decide({history.pk: 1}, {"status": "done"}, "", reviewer)
    assert listed("?status=overdue") == []
    assert len(listed()) == amendment.change_count


def test_triage_carries_over_when_a_version_lands_between_two(reviewer):
    arrive("enacted", REPORTING)
    arrive("2022-01-01", SOONER, RECORDS, news=True)
    spanning = Report.objects.get()
    everything = dict.fromkeys(spanning.changes.values_list("pk", flat=True), 0)
    decide(everything, {"status": "done", "owner": reviewer}, "Seen to", reviewer)

    arrive("2021-01-01", REPORTING.replace("30", "20"), news=True)

    current = Change.objects.filter(report__in=Report.objects.current())
    assert current.get(new__text=RECORDS).triage.status == "done"
    halves = [change.triage for change in current.filter(kind="modified")]
    assert [(t.status, t.owner, t.notes.get().text) for t in halves] == 2 * [
        ("assessing", reviewer, "Seen to")
    ]
    assert Triage.objects.filter(change__report=spanning, status="done").count() == len(everything)

    late = editor(reviewer, spanning.changes.first())
    assert "not the current record" in late.save(note="Too late")
    assert late.fields["note"].strip() == "Too late"


def test_triage_carries_over_while_a_later_version_in_its_span_is_still_being_fetched(reviewer):
    act = arrive("enacted", REPORTING).act
    arrive("2023-01-01", REPORTING, RECORDS)
    spanning = Report.objects.get()
    decide({spanning.changes.get(new__text=RECORDS).pk: 0}, {"status": "done"}, "", reviewer)
    act.versions.create(name="2022-01-01", applies_from=date(2022, 1, 1))

    between = arrive("2021-01-01", REPORTING, RECORDS)

    assert spanning in Report.objects.current()
    assert between.reports.get().changes.get(new__text=RECORDS).triage.status == "done"


def test_a_comparison_that_someone_asked_for_cannot_be_triaged(amendment, reviewer):
    asked = request_comparison(amendment.new_version, amendment.old_version, reviewer)
    drain(compare_requested)
    assert "data-edit" not in signed_in(reviewer).get(asked.get_absolute_url()).text


def test_one_click_corrects_a_label_wherever_the_statement_appears(amendment, reviewer):
    arrive("enacted", APPEAL, act="ukpga/2099/2")
    arrive("2021-01-01", APPEAL, RECORDS, act="ukpga/2099/2")
    change = amendment.changes.get(new__text=RECORDS)
    client = signed_in(reviewer)

    answer = client.post(
        reverse("correct"), {"statement": change.new_id, "label": "power"}, headers=HTMX
    )

    assert "relabelled" in answer["HX-Trigger"]
    for each in Change.objects.filter(new__text=RECORDS):
        assert "Power, corrected" in client.get(each.get_absolute_url()).text
    assert [r.summary["power"]["added"] for r in Report.objects.all()] == [1, 1]
    assert Correction.objects.get().by == reviewer
    entry = Entry.objects.get(topic="label")
    assert (entry.summary, entry.text) == ("Labelled power (it was obligation).", RECORDS)


def test_correcting_a_reworded_statement_does_not_make_it_seem_to_change_kind(deadline, reviewer):
    client = signed_in(reviewer)
    page = html.fromstring(client.get(deadline.get_absolute_url()).text)
    statements = page.xpath("//input[@name='statement']/@value")
    client.post(reverse("correct"), {"statement": statements, "label": "right"})
    deadline.refresh_from_db()
    assert (deadline.old_label, deadline.new_label) == ("right", "right")
