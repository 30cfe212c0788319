import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0006_selected_words"),
    ]

    operations = [
        # In two steps, so that the rewrites that are already there get no day.
        migrations.AddField(model_name="acceptedrewrite", name="day", field=models.DateField(null=True)),
        migrations.AlterField(
            model_name="acceptedrewrite",
            name="day",
            field=models.DateField(
                default=django.utils.timezone.localdate, help_text="Null if it was taken with release 0.1.0.", null=True
            ),
        ),
    ]
