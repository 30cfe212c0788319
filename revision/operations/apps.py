from django.apps import AppConfig
from django.utils.translation import gettext

from translation import errors


class OperationsConfig(AppConfig):
    name = "revision.operations"

    def ready(self) -> None:
        errors.translate_with(gettext)  # the libraries then refuse in the language of the request
