"""A last review names the text that was read, which the time of its trail entry gives."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_texts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("audit", "Entry").objects.filter(topic="review").order_by("pk")
    for review in apps.get_model("review", "LastReview").objects.all():
        entry = entries.filter(by=review.user.email, act=review.act.identifier).last()
        texts = review.version.snapshots.exclude(repeats=True).defer("compressed").order_by("pk")
        # In doubt the first, so that a re-issue is shown rather than missed.
        if read := (entry and texts.filter(fetched__lte=entry.at).last()) or texts.first():
            review.snapshot = read
            review.save()


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial"), ("audit", "0001_initial")]
    operations = [
        migrations.AddField(
            "lastreview",
            "snapshot",
            models.ForeignKey("acts.snapshot", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.RunPython(find_texts, migrations.RunPython.noop),
    ]
