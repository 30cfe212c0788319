import json
from argparse import ArgumentParser
from typing import Any

from revision import commands
from revision.memories.catalog import list_memories, summarise


class Command(commands.Command):
    help = "List the memories: name, number of units, and languages."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="one object a memory")

    def handle(self, **options: Any) -> None:
        for memory in list_memories():
            summary = summarise(memory)
            if options["json"]:
                self.stdout.write(json.dumps({"name": memory.name, **summary._asdict()}, ensure_ascii=False))
            else:
                self.stdout.write(f"{memory.name}\t{summary.units}\t{' '.join(summary.languages)}")
