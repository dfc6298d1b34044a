"""Asking for a comparison: of any two versions, or of two files."""

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from regwatch.accounts.roles import person
from regwatch.acts.models import Act
from regwatch.jobs.erase import delete_upload
from regwatch.jobs.requests import request_comparison, request_upload
from regwatch.law.readers.markup import MAX_BYTES
from regwatch.reports.models import Report
from regwatch.web.reading.versions import with_text

PER_PAGE = 15


def _not_too_large(file: UploadedFile[bytes]) -> None:
    if (file.size or 0) > MAX_BYTES:
        raise forms.ValidationError(f"The file is larger than {MAX_BYTES // 10**6} MB.")


class UploadForm(forms.Form):
    old = forms.FileField(label="Earlier text", validators=[_not_too_large])
    new = forms.FileField(label="Later text", validators=[_not_too_large])


def compare(request: HttpRequest) -> HttpResponse:
    user = person(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        old, new = form.cleaned_data["old"], form.cleaned_data["new"]
        return redirect(request_upload(old.name, old.read(), new.name, new.read(), user))
    mine = Report.objects.filter(requested_by=user).select_related(
        "act", "old_version", "new_version"
    )
    page = Paginator(mine.order_by("-pk"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "reading/compare.html", {"form": form, "page": page})


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(Report, pk=pk, kind=Report.Kind.UPLOAD, requested_by=person(request))
    if request.method != "POST":
        return render(request, "reading/delete_upload.html", {"report": upload})
    delete_upload(upload)
    messages.success(request, "The files and their comparison are deleted.")
    return redirect("compare")


@require_POST
def compare_versions(request: HttpRequest, pk: int) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    names = {request.POST.get("old"), request.POST.get("new")}
    # Oldest first, whichever way round they were chosen.
    chosen = [version for version in with_text(list(act.versions.all())) if version.name in names]
    if len(chosen) != 2:
        messages.error(request, "Choose two different versions whose text is stored.")
        return redirect("act", pk)
    return redirect(request_comparison(chosen[0], chosen[1], person(request)))
