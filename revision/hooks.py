"""Every call from an app to one that is built on it. Imports run the other way, so each is found by name when used."""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import import_string


def _hook(path: str) -> Callable[..., Any]:
    return lambda *arguments: import_string(path)(*arguments)


# The People page lists every link that can create an account.
open_project_invitations = _hook("revision.projects.members.open_invitations")

# Checks and memories ask the projects that use them.
projects_to_save_in = _hook("revision.projects.access.projects_to_save_in")
glossary_for_check = _hook("revision.projects.glossary.for_check")
usable_glossaries = _hook("revision.projects.glossary.usable_by")
projects_to_add_term_to = _hook("revision.projects.glossary.projects_to_add_to")
shared_memories = _hook("revision.projects.access.shared_memories")
after_deleting_memory = _hook("revision.projects.memories.attachments.expire_everywhere")

# Projects tell the dashboard of an engine's results, inside the transaction that saves them.
sentences_analysed = _hook("revision.reports.dashboard.outcomes.record")

# "Delete my checks" also deletes the text that the person's other programs have sent.
forget_sent_text = _hook("revision.clients.sent_text.forget")
