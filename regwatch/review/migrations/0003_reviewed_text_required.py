"""Apart from the last, since PostgreSQL cannot alter a table whose rows have just changed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0002_manual_reviewed_text")]
    operations = [
        migrations.AlterField(
            "lastreview",
            "snapshot",
            models.ForeignKey("acts.snapshot", models.CASCADE, related_name="+"),
        ),
        migrations.RemoveField("lastreview", "version"),
    ]
