from typing import Any

from django.db import migrations

from revision.checks.migrations._second_shape import analysis, scored, upgrade_rows


def upgrade(apps: Any, schema_editor: Any) -> None:
    for model, threshold in (("Item", "study__threshold"), ("Attempt", "trial__item__study__threshold")):
        upgrade_rows(apps.get_model("studies", model).objects.all(), threshold, analysis=analysis, suggestions=scored)


class Migration(migrations.Migration):
    dependencies = [("studies", "0002_instruments")]

    operations = [migrations.RunPython(upgrade)]
