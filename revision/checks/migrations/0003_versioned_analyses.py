from typing import Any

from django.db import migrations

from revision.checks.migrations._second_shape import analysis, scored, upgrade_rows


def upgrade(apps: Any, schema_editor: Any) -> None:
    upgrade_rows(apps.get_model("checks", "CheckedSentence").objects.all(), "parent__threshold", analysis=analysis)
    follow_ups = apps.get_model("checks", "FollowUp").objects
    upgrade_rows(follow_ups.filter(kind="table"), "sentence__parent__threshold", result=analysis)
    upgrade_rows(follow_ups.exclude(kind="table"), "sentence__parent__threshold", result=scored)


class Migration(migrations.Migration):
    dependencies = [("checks", "0002_rewrite_times")]

    operations = [migrations.RunPython(upgrade)]
