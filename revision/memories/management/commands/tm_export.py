from typing import Any

from revision.memories.catalog import find_memory
from revision.memories.command_options import MemoryCommand
from revision.memories.units import export_tmx


class Command(MemoryCommand):
    help = "Write a memory to standard output as TMX 1.4b, in UTF-8."

    def handle(self, *, memory: str, **options: Any) -> None:
        for piece in export_tmx(find_memory(memory)):
            self.stdout.write(piece, ending="")
