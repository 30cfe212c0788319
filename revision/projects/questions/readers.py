"""A document as its readers see it: in one target language, with their own questions and no source."""

from django.db.models import Prefetch, QuerySet

from revision.projects.configuration import require_language
from revision.projects.models import Comment, Document, Membership, Right, Sentence
from revision.projects.questions import comments
from revision.projects.sentences.renditions import prefetches


def language_of(member: Membership, wanted: str = "") -> str:
    languages = member.project.languages
    if wanted:
        require_language(member.project, wanted)
    return wanted or (member.language if member.language in languages else languages[0])


def choose_language(member: Membership, language: str) -> None:
    member.language = language_of(member, language)
    member.save(update_fields=["language"])


def asked_by(member: Membership, document: Document, language: str) -> QuerySet[Comment]:
    """List a reader's questions about a document, less those whose answers they have seen."""
    own = comments.about(document).filter(author=member.user)
    return own.filter(question__language=language, question__is_seen=False).select_related(
        "question", "author", "revision"
    )


def sentences(member: Membership, document: Document, language: str) -> QuerySet[Sentence]:
    member.require(Right.READ)
    found = document.sentences.order_by("position").prefetch_related(
        Prefetch("comments", asked_by(member, document, language), to_attr="asked"),
        *prefetches(with_analysis=False),
    )
    return found if document.stage == Document.Stage.READY else found.none()


def documents(member: Membership, *, deleted: bool = False) -> QuerySet[Document]:
    """List a project's documents. Only those who can add a document see one that is not ready, or is deleted."""
    found = member.project.documents.filter(deleted_at__isnull=not deleted, version_of=None)
    if Right.REVISE in member.rights:
        return found
    return found.filter(stage=Document.Stage.READY, deleted_at=None)
