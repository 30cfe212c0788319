from typing import Any

from django.db import migrations

from revision.checks.migrations._second_shape import analysis, upgrade_rows


def upgrade(apps: Any, schema_editor: Any) -> None:
    translations = apps.get_model("projects", "Translation").objects.all()
    upgrade_rows(translations, "sentence__project__threshold", analysis=analysis)


class Migration(migrations.Migration):
    dependencies = [("projects", "0004_three_verdicts")]

    operations = [migrations.RunPython(upgrade)]
