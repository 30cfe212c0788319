from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="study",
            name="amendments",
            field=models.JSONField(default=list, help_text="Each time that it went on with other instruments."),
        ),
        migrations.AddField(
            model_name="study",
            name="instruments",
            field=models.JSONField(default=dict, help_text="The signatures that its results must have, by their use."),
        ),
    ]
