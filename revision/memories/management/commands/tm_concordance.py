import json
from argparse import ArgumentParser
from typing import Any

from revision.memories.command_options import SearchCommand
from revision.memories.printout import as_json, as_lines
from revision.memories.searches import CONCORDANCES


class Command(SearchCommand):
    help = "Show how a word or phrase has been translated: the units whose source holds it, shortest first."
    default_limit = CONCORDANCES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("phrase", metavar="PHRASE", help="plain text")

    def handle(self, *, phrase: str, limit: int, markup: bool, details: bool, **options: Any) -> None:
        matches = self.searcher(options).concordance(phrase, limit)
        if options["json"]:
            found = [as_json(match, markup=markup, details=details) for match in matches]
            self.stdout.write(json.dumps({"query": phrase, "matches": found}, ensure_ascii=False))
        else:
            self.stdout.write("\n".join(as_lines(match, markup=markup) for match in matches) or "No match.")
