from typing import Any

from revision.memories import catalog, undoable_imports
from revision.memories.command_options import MemoryCommand


class Command(MemoryCommand):
    help = "Undo the latest import that changed a memory. Units that people have edited since stay as they are."

    def handle(self, **options: Any) -> None:
        memory = self.memory(options)
        undoable_imports.undo(memory, undoable_imports.latest(memory))
        catalog.erase_deleted()
        self.notify(f"Undid the latest import into {memory.name}.")
