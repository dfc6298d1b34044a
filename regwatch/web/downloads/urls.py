from django.urls import re_path

from regwatch.web.downloads import views

_PK = r"(?P<pk>[0-9]{1,18})"
_TABLE = r"(?P<suffix>\.(?:xlsx|csv))"

urlpatterns = [
    re_path(
        rf"^reports/{_PK}/export(?P<suffix>\.(?:docx|xlsx|csv|html))$",
        views.report,
        name="report-export",
    ),
    re_path(rf"^acts/{_PK}/register{_TABLE}$", views.register, name="register-export"),
    re_path(rf"^audit{_TABLE}$", views.trail, name="audit-export"),
]
