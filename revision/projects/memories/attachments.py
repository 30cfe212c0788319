"""Which memories a project uses, and how."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.jobs import lifecycle
from revision.memories import access as memory_access
from revision.memories import catalog
from revision.memories.models import Memory
from revision.projects.memories import disagreements
from revision.projects.models import Attachment, Membership, Project, Right, Role, Translation
from translation.errors import UserError
from translation.memory.languages import compatible, listed


def of(project: Project) -> QuerySet[Attachment]:
    return project.attachments.filter(memory__is_visible=True).select_related("memory__owner")


def attach(member: Membership, memory_id: int, *, stands_in: bool = True, is_written: bool = False) -> Attachment:
    """Let a project use a memory, or change how it does.

    Only someone who manages the memory can share it, or have it written to.
    """
    member.require(Right.MANAGE)
    earlier = of(member.project).filter(memory=memory_id).first()
    memory = earlier.memory if earlier else get_object_or_404(memory_access.managed_by(member.user), pk=memory_id)
    if is_written and earlier and not earlier.is_written and not memory_access.manages(member.user, memory):
        raise UserError(_("Only the owner of %(name)s can let a project write to it.") % {"name": memory.name})
    return use(member.project, memory, stands_in=stands_in, is_written=is_written)


@transaction.atomic
def attach_new(member: Membership, name: str) -> Attachment:
    """Make and attach an empty memory of the member's, for the project's own translations."""
    member.require(Right.MANAGE)
    return use(member.project, catalog.create_memory(name, member.user), stands_in=True, is_written=True)


def use(project: Project, memory: Memory, *, stands_in: bool, is_written: bool) -> Attachment:
    if memory.owner and not project.members.filter(user=memory.owner).exclude(role=Role.READER).exists():
        raise UserError(
            _("%(owner)s owns %(memory)s, and does not work on %(project)s.")
            % {"owner": memory.owner, "memory": memory.name, "project": project.name}
        )
    held = catalog.summarise(memory).languages
    if held and not is_written and not of(project).filter(memory=memory).exists():
        _require_languages(project, memory, list(held))
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)
        if is_written:
            project.attachments.update(is_written=False)
        stood_in = project.attachments.filter(memory=memory, stands_in=True).exists()
        uses = {"stands_in": stands_in, "is_written": is_written}
        attachment, _is_new = project.attachments.update_or_create(memory=memory, defaults=uses)
        if stands_in and not stood_in and held:
            lifecycle.start(attachment, cursor=0)
    if stood_in and not stands_in:
        _expire_stand_ins(project)
    return attachment


def apply(member: Membership, memory_id: int) -> Attachment:
    """Look again for exact matches, as after an import."""
    member.require(Right.REVISE)
    attachment = get_object_or_404(of(member.project), memory=memory_id)
    if not attachment.stands_in:
        raise UserError(_("Exact matches from this memory are not used in place of the engine."))
    lifecycle.start(attachment, cursor=0)
    return attachment


def can_detach(member: Membership, attachment: Attachment) -> bool:
    return Right.MANAGE in member.rights or memory_access.manages(member.user, attachment.memory)


def detach(member: Membership, memory_id: int) -> None:
    member.require(Right.WORK)
    attachment = get_object_or_404(of(member.project), memory=memory_id)
    member.require(Right.WORK if can_detach(member, attachment) else Right.MANAGE)
    stop_using(member.project, attachment.memory)


def stop_using(project: Project, memory: Memory) -> None:
    attached = project.attachments.filter(memory=memory)
    stood_in = attached.filter(stands_in=True).exists()
    attached.delete()
    if stood_in:
        _expire_stand_ins(project)


def expire_everywhere(memory: Memory) -> None:
    """Expire the stand-ins of a memory that has been deleted. It stays attached, unseen, in case it is restored."""
    for project in Project.objects.filter(attachments__memory=memory, attachments__stands_in=True):
        _expire_stand_ins(project)


def _expire_stand_ins(project: Project) -> None:
    """Mark the project's stand-ins as stale. They stay until their document is analysed again."""
    Translation.objects.filter(sentence__project=project, origin=Translation.Origin.MEMORY).update(setup="")
    disagreements.forget(project)


def _require_languages(project: Project, memory: Memory, held: list[str]) -> None:
    def has(language: str) -> bool:
        return any(compatible(language, tag) for tag in held)

    if not (has(project.source) and any(map(has, project.languages))):
        details = {"name": memory.name, "held": listed(held), "source": project.source}
        raise UserError(
            _("%(name)s has %(held)s, and this project translates from %(source)s into %(targets)s.")
            % (details | {"targets": listed(project.languages)})
        )
