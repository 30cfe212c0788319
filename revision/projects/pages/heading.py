"""The heading that all the pages of a project share."""

from typing import Any

from revision.checks import resources
from revision.projects import configuration
from revision.projects.models import Membership


def heading(member: Membership) -> dict[str, Any]:
    """Gather what every page of a project shows."""
    engines = configuration.recipients(member.project)
    return {
        "member": member,
        "project": member.project,
        "may": dict.fromkeys(map(str, member.rights), True),
        "destinations": sorted({host for engine in engines for host in engine.destinations}),
        "has_small_engine": any(engine.is_small for engine in engines),
        "has_parser": resources.language(member.project.source).has_parser,
    }
