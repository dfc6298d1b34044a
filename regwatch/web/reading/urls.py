from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", page, name="dashboard"),
    path("about/", page, name="about"),
    path("acts/", page, name="acts"),
    path("acts/<int:pk>/", page, name="act"),
    path("acts/<int:pk>/text/", page, name="text"),
    path("acts/<int:pk>/history/<path:key>/", page, name="history"),
    path("compare/", page, name="compare"),
    path("reports/<int:pk>/", page, name="report"),
    path("changes/<int:pk>/", page, name="change"),
    path("search/", page, name="search"),
]
