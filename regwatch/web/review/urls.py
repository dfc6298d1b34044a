from django.urls import path

from regwatch.web.review import bookmarks, register, trail, triage

urlpatterns = [
    path("triage/", triage.triage, name="triage"),
    path("triage/many/", triage.triage_many, name="triage-many"),
    path("changes/<int:pk>/triage/", triage.triage_change, name="triage-change"),
    path("corrections/", triage.correct_label, name="correct"),
    path("texts/<int:pk>/reviewed/", bookmarks.reviewed, name="reviewed"),
    path("acts/<int:pk>/since-review/", bookmarks.since_review, name="since-review"),
    path("acts/<int:pk>/register/", register.register, name="register"),
    path("acts/<int:pk>/register/opened/", register.register_opened, name="register-opened"),
    path("acts/<int:pk>/register/updated/", register.register_updated, name="register-updated"),
    path("duties/many/", register.edit_duties, name="edit-duties"),
    path("duties/<int:pk>/", register.duty, name="duty"),
    path("duties/<int:pk>/edit/", register.edit_duty, name="edit-duty"),
    path("audit/", trail.trail, name="audit"),
]
