from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0010_disagreements"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="shares_phrases",
            field=models.BooleanField(
                default=False,
                help_text="The dashboard may show its flagged expressions and accepted rewrites to non-members.",
            ),
        ),
    ]
