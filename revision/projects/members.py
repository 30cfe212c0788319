"""Who belongs to a project, and the one-time links by which they join."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.accounts.invitations import LIFETIME
from revision.accounts.models import User
from revision.projects.configuration import require_language
from revision.projects.memories import attachments
from revision.projects.models import Invitation, Membership, Review, Right, Role
from translation.errors import UserError


def invite(member: Membership, role: str, language: str = "") -> tuple[Invitation, str]:
    """Make an invitation, and return it with the path of its link, which cannot be read again."""
    member.require(Right.MANAGE)
    if language:
        require_language(member.project, language)
    invitation = Invitation(project=member.project, role=role, language=language, author=member.user)
    return invitation, reverse("join-project", args=[invitation.issue()])


def open_invitations() -> QuerySet[Invitation]:
    recent = Invitation.objects.filter(created_at__gt=timezone.now() - LIFETIME, project__deleted_at=None)
    return recent.exclude(author__in=User.objects.filter(is_active=False))


def invitations_of(member: Membership) -> QuerySet[Invitation]:
    member.require(Right.MANAGE)
    return open_invitations().filter(project=member.project)


def revoke(member: Membership, invitation_id: int) -> None:
    invitations_of(member).filter(pk=invitation_id).delete()


def invitation_for(secret: str) -> QuerySet[Invitation]:
    return open_invitations().filter(digest=Invitation.digest_of(secret))


@transaction.atomic
def join(secret: str, user: User) -> Membership | None:
    """Let a user join by an invitation's link.

    A user who is new is saved too. Someone who is already a member keeps their role, and the link stays open.
    """
    if (invitation := invitation_for(secret).select_for_update().first()) is None:
        return None
    if user.pk is None:
        user.save()
    defaults = {"role": invitation.role, "language": invitation.language}
    member, is_new = Membership.objects.get_or_create(project=invitation.project, user=user, defaults=defaults)
    if is_new:
        invitation.delete()
    return member


@transaction.atomic
def change_role(member: Membership, other_id: int, role: str) -> Membership:
    member.require(Right.MANAGE)
    other = get_object_or_404(member.project.members, pk=other_id)
    earlier, other.role = other.rights, role
    other.save(update_fields=["role"])
    _tidy_after(other, lost=earlier - other.rights)
    return other


@transaction.atomic
def remove(member: Membership, other_id: int) -> None:
    """Take a member out of the project. Only an owner removes others, but anyone may leave."""
    if other_id != member.pk:
        member.require(Right.MANAGE)
    other = get_object_or_404(member.project.members, pk=other_id)
    other.delete()
    _tidy_after(other, lost=other.rights)


def workers_of(member: Membership) -> QuerySet[User]:
    """Return the members to whom a sentence can be assigned."""
    working = member.project.members.exclude(role=Role.READER)
    return User.objects.filter(memberships__in=working).order_by("username")


def _tidy_after(changed: Membership, *, lost: set[Right]) -> None:
    project = changed.project
    if not project.members.select_for_update().filter(role=Role.OWNER).exists():
        raise UserError(_("A project needs an owner. Make someone else an owner first."))
    if Right.MANAGE in lost:
        # They could come back by a link that they made, and one with no known author may be theirs.
        project.invitations.filter(Q(author=changed.user) | Q(author=None)).delete()
    if lost & {Right.WORK, Right.REVISE}:
        Review.objects.filter(sentence__project=project, addressee=changed.user).update(addressee=None)
    if Right.WORK in lost:
        project.sentences.filter(assignee=changed.user).update(assignee=None)
        # Their memories go with them, or they would go on receiving the project's translations.
        for attachment in project.attachments.filter(memory__owner=changed.user):
            attachments.stop_using(project, attachment.memory)
        changed.user.checks.filter(scope__parent=project.scope).delete()
