import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="done",
                        max_length=10,
                    ),
                ),
                ("fault", models.CharField(blank=True, max_length=20)),
                ("fault_detail", models.TextField(blank=True)),
                ("advanced_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("function", models.CharField(help_text="Its path.", max_length=200)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StoredFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(help_text="The label of the job's model.", max_length=100)),
                ("key", models.CharField(db_index=True, help_text="The job's primary key.", max_length=40)),
                ("part", models.JSONField(help_text="Its share of a job that has been divided.", null=True)),
                ("queue", models.CharField(max_length=40)),
                ("person", models.CharField(max_length=40)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("worker", models.CharField(blank=True, help_text="The one that holds it.", max_length=100)),
                ("claim", models.UUIDField(help_text="New each time that a worker takes it.", null=True, unique=True)),
                ("was_interrupted", models.BooleanField(default=False)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
                (
                    "queues",
                    models.CharField(help_text="Those that it takes turns from, with spaces between.", max_length=100),
                ),
                (
                    "engine_is_up",
                    models.BooleanField(help_text="Of the default engine; null while it loads.", null=True),
                ),
                (
                    "installation",
                    models.CharField(blank=True, help_text="A digest of the models that it has.", max_length=64),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredPart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.BinaryField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="jobs.storedfile"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
