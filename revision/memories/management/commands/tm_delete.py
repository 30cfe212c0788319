from argparse import ArgumentParser
from typing import Any

from revision.memories.catalog import delete_memory, find_memory
from revision.memories.command_options import MemoryCommand
from revision.memories.units import delete_unit


class Command(MemoryCommand):
    help = "Delete a unit, or a whole memory."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--unit", metavar="ID", type=int)
        what.add_argument("--all", action="store_true", help="the memory and all its units")

    def handle(self, *, memory: str, unit: int | None, **options: Any) -> None:
        if unit is None:
            delete_memory(find_memory(memory))
            self.notify(f"Deleted the memory {memory}.")
        else:
            delete_unit(find_memory(memory), unit)
            self.notify(f"Deleted unit {unit}.")
