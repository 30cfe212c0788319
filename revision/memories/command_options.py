"""What the `tm_` commands share."""

from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any

from revision.accounts.models import User
from revision.commands import Command
from revision.memories import catalog, searches
from revision.memories.models import Memory
from translation.errors import UserError

if TYPE_CHECKING:
    from translation.memory.search import Searcher

MARKUP_HELP = "texts are XML fragments with inline codes"


class MemoryCommand(Command):
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--memory", metavar="NAME", required=True)
        parser.add_argument("--owner", metavar="USER", help="whose memory it is; by default the server's own")

    def memory(self, options: dict[str, Any], *, deleted: bool = False) -> Memory:
        return catalog.find_memory(options["memory"], _owner(options["owner"]), deleted=deleted)

    def owner_to_write_for(self, options: dict[str, Any]) -> User | None:
        return catalog.owner_to_write_for(options["memory"], _owner(options["owner"]))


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

    def searcher(self, options: dict[str, Any]) -> "Searcher":
        searcher, notices = searches.searcher_with_notices(self.memory(options), options["source"], options["target"])
        for notice in notices:
            self.notify(notice)
        return searcher


def _owner(username: str | None) -> User | None:
    owner = User.objects.filter(username=username).first() if username else None
    if username and owner is None:
        raise UserError(f"There is no user named {username}.")
    return owner
