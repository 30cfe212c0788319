from django.apps import AppConfig, apps
from django.db.models.signals import post_delete


class JobsConfig(AppConfig):
    name = "revision.jobs"

    def ready(self) -> None:
        from revision.jobs import files, models

        for model in apps.get_models():
            if issubclass(model, models.JobWithFile):
                post_delete.connect(files.erase, model)
