"""The Celery application."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "regwatch.settings")

app = Celery("regwatch", include=["regwatch.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
