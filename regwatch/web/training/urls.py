from django.urls import path

from regwatch.web.training import labels, registry, runs

urlpatterns = [
    path("training/", registry.overview, name="training"),
    path("training/switch/", registry.switch_status, name="switch-status"),
    path("training/switch/withdraw/", registry.withdraw, name="withdraw-switch"),
    path("training/models/<int:pk>/promote/", registry.promote, name="promote"),
    path("training/models/<int:pk>/roll-back/", registry.roll_back, name="roll-back"),
    path("training/models/<int:pk>/discard/", registry.discard, name="discard"),
    path("training/retrain/", runs.retrain, name="retrain"),
    path("training/runs/<int:pk>/", runs.run, name="run"),
    path("training/runs/<int:pk>/progress/", runs.progress, name="run-progress"),
    path("training/runs/<int:pk>/cancel/", runs.cancel, name="cancel-run"),
    path("training/runs/<int:pk>/flips/", runs.flips, name="flips"),
    path("labels/queue/", labels.queue, name="labelling"),
    path("labels/queue/<int:pk>/", labels.label, name="label-statement"),
    path("labels/corrections/", labels.corrections, name="corrections"),
    path("labels/corrections.csv", labels.export, name="export-corrections"),
    path("reports/<int:pk>/first-labels/", labels.first_shown, name="first-labels"),
]
