"""Reports, registers and the audit trail as files."""

import io
import re

from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from regwatch.accounts.roles import person
from regwatch.acts.models import Act
from regwatch.analysis.exports import CONTENT_TYPES, export, table
from regwatch.audit.models import Entry
from regwatch.law.identifiers import credit
from regwatch.reports.models import Report
from regwatch.reports.values import report_value
from regwatch.review.register import register_of
from regwatch.web.reading.access import reports_for
from regwatch.web.review.filters import RegisterFilter, TrailFilter

MAX_TRAIL_ROWS = 100_000
REGISTER = (
    *("Id", "Citation", "Label", "Text", "Status", "Owner", "Control"),
    *("Standing", "Last change", "Act", "Version", "Source"),
)
TRAIL = {
    "Number": "pk",
    "When": "at",
    "Topic": "topic",
    "By": "by",
    "What": "summary",
    "Act": "act",
    "Version": "version",
    "Citation": "citation",
    "Text": "text",
    "Model": "model",
}


def report(request: HttpRequest, pk: str, suffix: str) -> FileResponse:
    finished = [Report.State.READY, Report.State.SUPERSEDED]
    value = report_value(get_object_or_404(reports_for(request), pk=pk, state__in=finished))
    return _file(export(value, suffix), f"{value.act} {value.new_version} changes", suffix)


def register(request: HttpRequest, pk: str, suffix: str) -> HttpResponseBase:
    act = get_object_or_404(Act, pk=pk)
    if (found := register_of(act)) is None:
        return redirect("register", pk)
    duties = found.duties.select_related("statement", "owner")
    rows = (
        (
            duty.reference,
            duty.citation,
            "possibly a duty" if duty.possible else duty.label,
            duty.statement.text,
            duty.get_status_display(),
            duty.owner,
            duty.control,
            duty.get_standing_display().capitalize(),
            duty.reason,
            act.identifier,
            found.version_name,
            credit(act.identifier),
        )
        for duty in RegisterFilter(request.GET, duties, request=request).qs
    )
    name = f"{act.identifier} register {timezone.localdate()}"
    footer = f"{act.identifier}, {found.version_name}. {credit(act.identifier)}"
    return _file(table(suffix, REGISTER, rows, REGISTER.index("Act"), footer), name, suffix)


def trail(request: HttpRequest, suffix: str) -> HttpResponseBase:
    entries = TrailFilter(request.GET, Entry.objects.seen_by(person(request))).qs.reverse()
    if (count := entries.count()) > MAX_TRAIL_ROWS:
        context = {"count": count, "limit": MAX_TRAIL_ROWS}
        return render(request, "review/trail_too_long.html", context, status=400)
    rows = entries.values_list(*TRAIL.values()).iterator()
    return _file(table(suffix, list(TRAIL), rows), f"audit trail {timezone.localdate()}", suffix)


def _file(data: bytes, name: str, suffix: str) -> FileResponse:
    # An uploaded comparison is named after the user's own file.
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", name))[:120]
    return FileResponse(
        io.BytesIO(data),
        as_attachment=True,
        filename=stem + suffix,
        content_type=CONTENT_TYPES[suffix],
    )
