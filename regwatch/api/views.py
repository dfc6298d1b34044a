from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from regwatch.acts.models import Act
from regwatch.analysis import plain
from regwatch.api import filters, serializers
from regwatch.jobs.register import refresh_register
from regwatch.reports.models import Change, Report
from regwatch.reports.values import change_values
from regwatch.review.models import Duty, Triage
from regwatch.review.register import register_of


def _reports(action: str) -> QuerySet[Report]:
    """A superseded report leaves the lists, and keeps its address."""
    return Report.objects.current() if action == "list" else Report.objects.record()


def _described(listed: str, single: str) -> Any:
    return extend_schema_view(
        list=extend_schema(description=listed), retrieve=extend_schema(description=single)
    )


@_described("Every stored act.", "One act, with its versions from the oldest.")
class Acts(viewsets.ReadOnlyModelViewSet[Act]):
    queryset = Act.objects.order_by("pk")
    filterset_class = filters.ActFilter

    def get_serializer_class(self) -> type[serializers.ActSerializer]:
        return (
            serializers.ActSerializer if self.action == "list" else serializers.ActDetailSerializer
        )


@_described("The current reports, oldest first.", "One report, even if since superseded.")
class Reports(viewsets.ReadOnlyModelViewSet[Report]):
    serializer_class = serializers.ReportSerializer
    filterset_class = filters.ReportFilter

    def get_queryset(self) -> QuerySet[Report]:
        return _reports(self.action).select_related("act", "new_version", "model").order_by("pk")


@_described("The changes of current reports, oldest first.", "One change.")
class Changes(viewsets.ReadOnlyModelViewSet[Change]):
    serializer_class = serializers.ChangeSerializer  # type: ignore[assignment]
    filterset_class = filters.ChangeFilter

    def get_queryset(self) -> QuerySet[Change]:
        return Change.objects.filter(report__in=_reports(self.action)).order_by("pk")

    def list(self, request: Request) -> Response:
        # Paged by id alone, so that a late page does not read every row before it.
        ids = self.filter_queryset(self.get_queryset()).values_list("pk", flat=True)
        return self.get_paginated_response(_changes(self.paginate_queryset(ids) or ()))

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(_changes([self.get_object().pk])[0])


@extend_schema(description="An act's obligations register in reading order, ended entries too.")
class Register(generics.ListAPIView[Duty]):
    queryset = Duty.objects.select_related("statement", "owner").prefetch_related("register__act")
    serializer_class = serializers.DutySerializer
    filterset_class = filters.DutyFilter

    def filter_queryset(self, queryset: QuerySet[Duty, Any]) -> QuerySet[Duty, Any]:
        act = get_object_or_404(Act, pk=self.kwargs["pk"])
        register = register_of(act)
        refresh_register(act.pk)
        return super().filter_queryset(queryset.filter(register=register))


def _changes(ids: Sequence[int]) -> Any:
    found = Change.objects.filter(pk__in=ids).select_related("provision", "triage__owner")
    rows = list(found.prefetch_related("report__act").order_by("pk"))
    values = [
        {
            "id": row.pk,
            "report": row.report_id,
            "act": row.report.act and row.report.act.identifier,
            "provision": row.provision.key,
            "citation": row.citation,
            "triage": getattr(row, "triage", None) or Triage(),
            **plain.change_values(value, row.provision.key),
        }
        for row, value in zip(rows, change_values(rows), strict=True)
    ]
    return serializers.ChangeSerializer(values, many=True).data  # type: ignore[arg-type]
