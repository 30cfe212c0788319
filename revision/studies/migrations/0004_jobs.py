from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0003_versioned_analyses"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="attempt",
            name="worker",
        ),
        migrations.RemoveField(
            model_name="study",
            name="worker",
        ),
        migrations.AlterField(
            model_name="attempt",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="study",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
    ]
