from typing import Any

from revision.memories.catalog import restore_memory
from revision.memories.command_options import MemoryCommand


class Command(MemoryCommand):
    help = "Bring back the memory of this name that was deleted last."

    def handle(self, **options: Any) -> None:
        self.notify(f"Restored the memory {restore_memory(self.memory(options, deleted=True)).name}.")
