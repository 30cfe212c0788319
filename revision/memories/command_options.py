"""What the `tm_` commands share."""

from argparse import ArgumentParser
from typing import Any

from revision.commands import Command
from revision.memories import catalog, searching
from translation.errors import UserError
from translation.memory.languages import compatible, listed, primary
from translation.memory.search import Searcher

MARKUP_HELP = "texts are XML fragments with inline codes"


class MemoryCommand(Command):
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--memory", metavar="NAME", required=True)


class PairCommand(MemoryCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--from", dest="source", metavar="LANGUAGE", required=True)
        parser.add_argument("--to", dest="target", metavar="LANGUAGE", required=True)
        parser.add_argument("--markup", action="store_true", help=MARKUP_HELP)


class SearchCommand(PairCommand):
    default_limit: int

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--limit", type=int, default=self.default_limit, help="%(default)s by default")
        parser.add_argument("--json", action="store_true", help="one object a query")
        parser.add_argument("--details", action="store_true", help="add ids, languages and differences to the JSON")

    def searcher(self, options: dict[str, Any]) -> Searcher:
        memory = catalog.find_memory(options["memory"])
        searcher = searching.searcher([memory], options["source"], options["target"])
        held = {block.language for block in searcher.blocks}
        for language in (searcher.source, searcher.target):
            if not any(compatible(language, tag) for tag in held):
                message = f"The memory {memory.name} has nothing in {language}. It has {listed(held)}."
                if held and primary(language) not in map(primary, held):
                    raise UserError(message)
                self.notify(message)
        return searcher
