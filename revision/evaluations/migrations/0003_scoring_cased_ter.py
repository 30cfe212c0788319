from django.db import migrations, models

HELP = "Whether TER counts a difference of case as an edit."


class Migration(migrations.Migration):
    dependencies = [("evaluations", "0002_jobs")]

    # TER counted case in every evaluation that is already stored, and one that is half done must go on alike.
    operations = [
        migrations.AddField("scoring", "cased_ter", models.BooleanField(default=True, help_text=HELP)),
        migrations.AlterField("scoring", "cased_ter", models.BooleanField(default=False, help_text=HELP)),
    ]
