from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from revision.memories.catalog import delete_memory, erase_deleted
from revision.memories.command_options import MemoryCommand
from revision.memories.units import delete_unit


class Command(MemoryCommand):
    help = "Delete a unit, or a whole memory."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--unit", metavar="ID", type=int)
        what.add_argument("--all", action="store_true", help="the memory and all its units")

    def handle(self, *, unit: int | None, **options: Any) -> None:
        if unit is None:
            delete_memory(self.memory(options))
            days = settings.ORIKAESHI_TRASH_DAYS
            self.notify(f"Deleted the memory {options['memory']}. For {days} days, tm_restore can bring it back.")
        else:
            delete_unit(self.memory(options), unit)
            self.notify(f"Deleted unit {unit}.")
        erase_deleted()
