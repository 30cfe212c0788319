"""Who may see and run a study. To anyone else, it does not exist."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from revision.accounts.models import User
from revision.projects.access import memberships
from revision.projects.models import Membership, Role
from revision.studies.models import Study


def owned_projects(user: User) -> QuerySet[Membership]:
    """List the projects that a user owns. A study shows its sentences to outsiders, so only owners may take them."""
    return memberships(user).filter(role=Role.OWNER)


def studies(user: User) -> QuerySet[Study]:
    """List a user's studies. A project's sample belongs to the project's owners, and any other study to its maker."""
    is_sample = Q(kind=Study.Kind.SAMPLE, project__isnull=False)
    theirs = (Q(owner=user) & ~is_sample) | (is_sample & Q(project__in=owned_projects(user).values("project")))
    return Study.objects.filter(theirs, preview_of=None)


def study(user: User, study_id: int) -> Study:
    return get_object_or_404(studies(user), pk=study_id)
