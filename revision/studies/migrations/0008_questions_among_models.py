from typing import Any

from django.db import migrations


def upgrade(apps: Any, schema_editor: Any) -> None:
    """The version of the questions was a part of every signature. Now only a study that shows questions holds it."""
    for study in apps.get_model("studies", "Study").objects.all():
        for use, signature in study.instruments.items():
            if (version := signature.pop("questions", "")) and use == "detector" and study.asks_questions:
                signature["models"]["questions"] = version
        study.save(update_fields=["instruments"])


class Migration(migrations.Migration):
    dependencies = [("studies", "0007_exclusions_and_departures")]

    operations = [migrations.RunPython(upgrade)]
