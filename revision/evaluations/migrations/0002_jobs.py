from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="scoring",
            name="worker",
        ),
        migrations.AlterField(
            model_name="scoring",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
    ]
