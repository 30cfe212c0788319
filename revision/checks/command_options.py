"""The options that every command that checks a text has."""

from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.conf import settings

from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import MEASURE_NAMES, MEASURES
from revision.checks import resources
from revision.engines.command_options import TranslatingCommand


class CheckingCommand(TranslatingCommand):
    measures: Sequence[str] = MEASURE_NAMES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--from", dest="source", metavar="LANGUAGE", default="ja")
        parser.add_argument("--to", dest="target", metavar="LANGUAGE", help="en by default, or ja from English")
        parser.add_argument("--measure", choices=self.measures, default=DEFAULT_MEASURE)
        parser.add_argument("--threshold", type=float, default=settings.ORIKAESHI_THRESHOLD, help="the lowest pass")

    def execute(self, *args: Any, **options: Any) -> Any:
        options["target"] = options["target"] or ("ja" if options["source"].startswith("en") else "en")
        return super().execute(*args, **options)

    def notify_of_missing_signals(self, measure: str, source: str, target: str) -> None:
        if missing := resources.missing_signals(source, MEASURES[measure].needs(source, target)):
            self.notify(f"Running on fewer signals. `orikaeshi install` gets what is missing: {', '.join(missing)}.")
