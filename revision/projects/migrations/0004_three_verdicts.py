from typing import Any

from django.conf import settings
from django.db import migrations, models

FAILED, PASSED, UNRANKED = 0, 2, 2.0


def upgrade(apps: Any, schema_editor: Any) -> None:
    verdict = models.Case(models.When(is_flagged=True, then=FAILED), default=PASSED)
    apps.get_model("projects", "Sentence").objects.exclude(rank=UNRANKED).update(verdict=verdict)
    apps.get_model("projects", "Translation").objects.exclude(score=None).update(verdict=verdict)


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0003_memories_and_tags"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="sentence",
            name="projects_se_project_1c18df_idx",
        ),
        migrations.RemoveIndex(
            model_name="sentence",
            name="projects_se_project_2bd76c_idx",
        ),
        migrations.RemoveIndex(
            model_name="sentence",
            name="projects_se_assigne_0b9160_idx",
        ),
        migrations.AddField(
            model_name="sentence",
            name="verdict",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Failed"), (1, "Unsure"), (2, "Passed"), (3, "Unchecked")], default=3
            ),
        ),
        migrations.AddField(
            model_name="translation",
            name="verdict",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Failed"), (1, "Unsure"), (2, "Passed"), (3, "Unchecked")], default=3
            ),
        ),
        migrations.RunPython(upgrade),
        migrations.RemoveField(
            model_name="sentence",
            name="is_flagged",
        ),
        migrations.RemoveField(
            model_name="translation",
            name="is_flagged",
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "verdict", "rank", "id", "state", "document", "revision"],
                name="projects_se_project_68fc28_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "state", "verdict", "rank", "id", "document", "revision"],
                name="projects_se_project_e284aa_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["assignee", "project", "state", "verdict", "rank"], name="projects_se_assigne_36ce41_idx"
            ),
        ),
    ]
