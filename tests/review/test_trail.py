"""The audit trail, and the files that leave the site."""

import csv
import io
from importlib import import_module

import openpyxl
import pytest
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from regwatch.audit.models import Entry
from regwatch.audit.trail import Topic, record
from regwatch.review.register import enter, register_of
from regwatch.review.triage import decide
from tests.review.acts import ACT, SOONER, signed_in

pytestmark = pytest.mark.django_db


def rows_of(response):
    data = response.getvalue()
    if response["Content-Type"].startswith("text/csv"):
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows()
    assert all(cell.data_type != "f" for row in rows for cell in row)
    return [{h.value: cell.value for h, cell in zip(header, row, strict=True)} for row in rows]


def test_the_database_refuses_to_change_the_trail():
    # The test database is made without the triggers, so that it can be emptied between tests.
    guard = import_module("regwatch.audit.migrations.0002_manual_append_only").GUARD
    with connection.cursor() as cursor:
        for statement in guard[connection.vendor]:
            cursor.execute(statement)
    record(Topic.POLL, "Checked.")
    attempts = ["UPDATE audit_entry SET summary = ''", "DELETE FROM audit_entry"]
    if connection.vendor == "postgresql":
        attempts.append("TRUNCATE audit_entry")
    for statement in attempts:
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(statement)
    assert Entry.objects.get().summary == "Checked."


def test_it_outlives_the_act(deadline, reviewer):
    decide({deadline.pk: 0}, {"status": "done"}, "", reviewer)
    register_of(deadline.report.act)
    deadline.report.act.delete()
    page = signed_in(reviewer).get(reverse("audit"), {"act": ACT, "topic": "decisions"}).text
    assert "Status: Open → Done." in page
    assert SOONER in page


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_only_admins_see_who_signed_in(admin, reviewer, suffix):
    record(Topic.PEOPLE, "Signed in.", by=admin)
    record(Topic.POLL, "Checked.")

    def seen_by(user):
        answer = signed_in(user).get(reverse("audit-export", args=[suffix]))
        return [row["What"] for row in rows_of(answer)]

    assert seen_by(admin) == ["Signed in.", "Checked."]
    assert seen_by(reviewer) == ["Checked."]


def test_a_period_takes_in_its_last_day_where_the_reader_is(reader):
    for moment in ("2030-06-30T22:59Z", "2030-06-30T23:01Z"):
        Entry.objects.create(topic="poll", summary=moment, at=moment)
    answer = signed_in(reader).get(reverse("audit-export", args=[".csv"]), {"until": "2030-06-30"})
    assert [row["What"] for row in rows_of(answer)] == ["2030-06-30T22:59Z"]


def test_a_trail_too_long_for_a_file_is_refused_rather_than_cut(reader, monkeypatch):
    monkeypatch.setattr("regwatch.web.downloads.views.MAX_TRAIL_ROWS", 1)
    client, url = signed_in(reader), reverse("audit-export", args=[".csv"])
    record(Topic.POLL, "One.")
    assert len(rows_of(client.get(url))) == 1
    record(Topic.POLL, "Two.")
    assert "Choose a shorter period" in client.get(url).text


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_register_downloads_with_its_owners_and_controls(amendment, reviewer, suffix):
    first = register_of(amendment.act).duties.first()
    enter({first.pk: 0}, {"owner": reviewer, "control": "OPS-7"}, reviewer)
    answer = signed_in(reviewer).get(reverse("register-export", args=[amendment.act_id, suffix]))

    rows = rows_of(answer)
    assert [row["Id"] for row in rows] == ["D1", "D2", "D3"]
    assert [rows[0][name] for name in ("Text", "Owner", "Control")] == [SOONER, "Reviewer", "OPS-7"]
    assert 'attachment; filename="ukpga-2099-1-register' in answer["Content-Disposition"]


def test_a_register_prints_one_page_wide_with_its_source_in_the_footer(amendment, reader):
    answer = signed_in(reader).get(reverse("register-export", args=[amendment.act_id, ".xlsx"]))
    sheet = openpyxl.load_workbook(io.BytesIO(answer.getvalue())).active
    assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.page_setup.fitToHeight == 0
    assert sheet.print_area.endswith("$A$1:$I$4")
    assert "2021-01-01" in sheet.oddFooter.left.text and "Crown" in sheet.oddFooter.left.text
