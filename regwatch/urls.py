from django.urls import include, path

from regwatch.web.healthz import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("regwatch.web.reading.urls")),
    path("", include("regwatch.web.search.urls")),
    path("", include("regwatch.web.watching.urls")),
    path("", include("regwatch.web.review.urls")),
    path("", include("regwatch.web.downloads.urls")),
    path("", include("regwatch.web.alerts.urls")),
    path("", include("regwatch.web.training.urls")),
    path("", include("regwatch.web.people.urls")),
    path("api/", include("regwatch.api.urls")),
]
