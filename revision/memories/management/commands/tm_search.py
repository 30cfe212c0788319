import json
from argparse import ArgumentParser
from typing import Any

from revision.commands import read_input
from revision.memories.command_options import SearchCommand
from revision.memories.printout import as_json, as_lines
from revision.memories.searches import MATCHES, THRESHOLD
from translation.errors import UserError
from translation.formats.lines import lines_of
from translation.formats.plain import TextForm
from translation.formats.tmx.inline import from_markup
from translation.formats.tmx.segments import from_text, plain_text


class Command(SearchCommand):
    help = "Find exact and fuzzy matches in a memory, for one query a line."
    default_limit = MATCHES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", help="one query a line; - for standard input")
        parser.add_argument(
            "--threshold", type=int, default=THRESHOLD, help="the lowest score (%(default)s); 100 is exact"
        )

    def handle(self, *, file: str, threshold: int, limit: int, markup: bool, details: bool, **options: Any) -> None:
        searcher = self.searcher(options)
        data, name = read_input(file)
        lines = lines_of(data, name, TextForm(options["source"]))
        segments = _fragments(lines, name) if markup else map(from_text, lines)
        for line, segment in zip(lines, segments, strict=True):
            matches, query = searcher.fuzzy(segment, threshold, limit), plain_text(segment)
            if options["json"]:
                found = [as_json(match, markup=markup, details=details, query=query) for match in matches]
                self.stdout.write(json.dumps({"query": line, "matches": found}, ensure_ascii=False))
            elif line.strip():
                shown = [as_lines(match, markup=markup, query=query) for match in matches]
                self.stdout.write("\n".join([line, *(shown or ["  No match."])]))


def _fragments(lines: list[str], name: str) -> list[str]:
    segments = []
    for number, line in enumerate(lines, start=1):
        try:
            segments.append(from_markup(line, []))
        except UserError as error:
            raise UserError(f"{name}, line {number}: {error}") from error
    return segments
