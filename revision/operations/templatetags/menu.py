"""Which tools a person's menu shows. The rest are no secret, and their Account page lists them."""

from django import template

from revision.accounts.models import User
from revision.projects import access
from revision.projects.models import Role
from revision.studies.models import Study

register = template.Library()


@register.simple_tag
def tools_of(user: User) -> dict[str, bool]:
    """Say for each tool whether the person's roles call for it, or they have something of their own in it."""
    roles = set() if user.is_staff else set(access.memberships(user).values_list("role", flat=True))
    leads = not roles or Role.OWNER in roles  # someone in no project has come for work of their own
    works = leads or roles != {Role.READER}
    return {
        "memories": works or user.memories.exists(),
        "compare": works,
        "studies": leads or Study.objects.filter(owner=user).exists(),
        "evaluations": leads or user.scorings.exists(),
    }
