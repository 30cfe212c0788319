"""The options that every command that translates has."""

from argparse import ArgumentParser
from typing import Any

from revision.commands import Command, read_input
from revision.engines import catalog
from revision.engines.loading import load
from revision.engines.store import DatabaseStore
from translation.engines.translator import Translator
from translation.formats.plain import TextForm, read_text
from translation.text.protected import Protector

SMALL_ENGINE_NOTICE = "The built-in engine is small, and often wrong. `orikaeshi install engine` gets a large one."


class TranslatingCommand(Command):
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="text, a table with a `source` column, or a document; - for standard input"
        )
        parser.add_argument("--engine", default="", help="a configured engine's name, `builtin`, or a folder of models")
        parser.add_argument("--terms", metavar="FILE", help="terms never to translate, one a line")
        parser.add_argument("--no-cache", action="store_true", help="use no translation stored by an earlier run")

    def protector(self, options: dict[str, Any], language: str) -> Protector:
        terms = read_text(*read_input(options["terms"]), TextForm(language)) if options["terms"] else ""
        return Protector(terms.splitlines())

    def translator(self, options: dict[str, Any], protector: Protector) -> Translator:
        choice = catalog.find_or_open(options["engine"])
        if choice.destinations:
            self.notify(f"The text is being sent to {', '.join(choice.destinations)}.")
        elif choice.is_small and not options["engine"]:
            self.notify(SMALL_ENGINE_NOTICE)
        store = DatabaseStore(use_earlier=not options["no_cache"])
        return Translator(load(choice, store, options.get("markup") or ""), protector, store, home=options["source"])
