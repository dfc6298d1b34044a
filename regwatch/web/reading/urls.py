from django.urls import path, register_converter
from django.urls.converters import StringConverter
from django.views.generic import TemplateView

from regwatch.web.reading import acts, compare, dashboard, history, panels, report, status, text


class ProvisionKey(StringConverter):
    regex = r"[^\x00]+"  # PostgreSQL refuses to look for a null character


register_converter(ProvisionKey, "provision")

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("news/read/", dashboard.mark_read, name="mark-read"),
    path("example/add/", dashboard.add_example, name="add-example"),
    path("example/remove/", dashboard.drop_example, name="remove-example"),
    path("about/", TemplateView.as_view(template_name="reading/about.html"), name="about"),
    path("health", status.monitor, name="health"),
    path("acts/", acts.acts, name="acts"),
    path("acts/<int:pk>/", acts.act, name="act"),
    path("acts/<int:pk>/text/", text.text, name="text"),
    path("acts/<int:pk>/history/<provision:key>/", history.history, name="history"),
    path("acts/<int:pk>/compare/", compare.compare_versions, name="compare-versions"),
    path("compare/", compare.compare, name="compare"),
    path("uploads/<int:pk>/delete/", compare.delete, name="delete-upload"),
    path("reports/<int:pk>/", report.report, name="report"),
    path("reports/<int:pk>/ready/", report.ready, name="report-ready"),
    path("changes/<int:pk>/", report.change, name="change"),
    path("changes/<int:pk>/context/", panels.context, name="change-context"),
    path("changes/<int:pk>/words/", panels.words, name="change-words"),
    path("changes/<int:pk>/affected/", panels.affected, name="change-affected"),
]
