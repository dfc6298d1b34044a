from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("reports", "0002_changes_of_a_report")]

    operations = [migrations.RemoveField(model_name="report", name="replaces")]
