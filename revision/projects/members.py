"""Who belongs to a project, and the one-time links by which they join."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.accounts.invitations import LIFETIME
from revision.accounts.models import User
from revision.projects.configuration import require_language
from revision.projects.memories import attachments
from revision.projects.models import Invitation, Membership, Right, Role
from translation.errors import UserError


def invite(member: Membership, role: str, language: str = "") -> tuple[Invitation, str]:
    """Make an invitation, and return it with the path of its link, which cannot be read again."""
    member.require(Right.MANAGE)
    if language:
        require_language(member.project, language)
    invitation = Invitation(project=member.project, role=role, language=language)
    return invitation, reverse("join-project", args=[invitation.issue()])


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(created_at__gt=timezone.now() - LIFETIME, project__deleted_at=None)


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
    other.role = role
    other.save(update_fields=["role"])
    _tidy_after(other, can_work=Right.WORK in other.rights)
    return other


@transaction.atomic
def remove(member: Membership, other_id: int) -> None:
    """Take a member out of the project. Only an owner removes others, but anyone may leave."""
    if other_id != member.pk:
        member.require(Right.MANAGE)
    other = get_object_or_404(member.project.members, pk=other_id)
    other.delete()
    _tidy_after(other, can_work=False)


def workers_of(member: Membership) -> QuerySet[User]:
    """Return the members to whom a sentence can be assigned."""
    working = member.project.members.exclude(role=Role.READER)
    return User.objects.filter(memberships__in=working).order_by("username")


def _tidy_after(changed: Membership, *, can_work: bool) -> None:
    project = changed.project
    if not project.members.select_for_update().filter(role=Role.OWNER).exists():
        raise UserError(_("A project needs an owner. Make someone else an owner first."))
    if not can_work:
        project.sentences.filter(assignee=changed.user).update(assignee=None)
        # Their memories go with them, or they would go on receiving the project's translations.
        for attachment in project.attachments.filter(memory__owner=changed.user):
            attachments.stop_using(project, attachment.memory)
        changed.user.checks.filter(scope__parent=project.scope).delete()
