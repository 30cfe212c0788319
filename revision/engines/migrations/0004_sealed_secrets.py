from typing import Any

from django.db import migrations, models

from revision.engines.sealed_fields import SealedAddressField, SealedField


def seal(apps: Any, schema_editor: Any) -> None:
    for engine in apps.get_model("engines", "ConfiguredEngine").objects.using(schema_editor.connection.alias):
        engine.save(update_fields=["url", "key"])


class Migration(migrations.Migration):
    dependencies = [("engines", "0003_jobs")]

    operations = [
        migrations.AlterField(
            "configuredengine",
            "url",
            SealedAddressField(blank=True, max_length=500, serialize=False, verbose_name="Address"),
        ),
        migrations.AlterField(
            "configuredengine", "key", SealedField(blank=True, max_length=1000, serialize=False, verbose_name="Key")
        ),
        migrations.AddField(
            "configuredengine",
            "formality",
            models.CharField(
                blank=True,
                choices=[("", "As the service chooses"), ("formal", "Formal"), ("informal", "Informal")],
                max_length=10,
                verbose_name="Formality",
            ),
        ),
        migrations.RunPython(seal),
    ]
