from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from regwatch.api import views
from regwatch.api.reference import reference

router = SimpleRouter()
router.register("acts", views.Acts, "api-act")
router.register("reports", views.Reports, "api-report")
router.register("changes", views.Changes, "api-change")

urlpatterns = [
    path("", reference, name="api-docs"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("acts/<int:pk>/register/", views.Register.as_view(), name="api-register"),
    *router.urls,
]
