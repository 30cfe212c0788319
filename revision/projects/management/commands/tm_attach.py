from argparse import ArgumentParser
from typing import Any

from revision.memories.command_options import MemoryCommand
from revision.projects.memories import attachments
from revision.projects.models import Project
from translation.errors import UserError


class Command(MemoryCommand):
    help = "Attach a memory to a project, change how the project uses it, or detach it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--project", required=True, help="its name, or the number in its address")
        parser.add_argument("--write", action="store_true", help="it receives corrected and approved translations")
        parser.add_argument("--suggest-only", action="store_true", help="an exact match never replaces the engine")
        parser.add_argument("--detach", action="store_true")

    def handle(self, *, project: str, write: bool, suggest_only: bool, detach: bool, **options: Any) -> None:
        found, memory = _find(project), self.memory(options)
        if detach:
            attachments.stop_using(found, memory)
            self.notify(f"{found.name} does not use {memory.name}.")
        else:
            attachments.use(found, memory, stands_in=not suggest_only, is_written=write)
            self.notify(f"{found.name} uses {memory.name}, and {'writes' if write else 'does not write'} to it.")


def _find(name: str) -> Project:
    """Find a project by its id or its name.

    A number is never a name, which anyone could take in order to be given the memory.
    """
    live = Project.objects.filter(deleted_at=None).order_by("pk")
    found = list(live.filter(pk=int(name)) if name.isdecimal() else live.filter(name=name))
    if not found:
        raise UserError(f"There is no project {name}.")
    if len(found) > 1:
        raise UserError(f"Several projects are named {name}. Give one of: {', '.join(str(each.pk) for each in found)}.")
    return found[0]
