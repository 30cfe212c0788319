"""Which documents have sentences that are stale or not analysed, and analysing them all again."""

from django.db.models import Count

from revision.projects import access, configuration
from revision.projects.documents import analysis
from revision.projects.models import Document, Membership, Right, Sentence
from revision.projects.sentences.renditions import is_stale


def stale_documents(member: Membership) -> dict[Document, int]:
    """Count, for each document that has any, the sentences that an analysis would renew. One under way is left out."""
    member.require(Right.WORK)
    project = member.project
    lacking = access.sentences_of(project).filter(analysis.lacks_result(configuration.current_digests(project)))
    counts = dict(lacking.values_list("document").annotate(count=Count("*")).order_by())
    idle = project.documents.filter(pk__in=counts).exclude(state__in=Document.ACTIVE)
    return {document: counts[document.pk] for document in idle}


def renew(member: Membership) -> list[Document]:
    """Start the analysis of every stale document, and return them."""
    member.require(Right.REVISE)
    documents = list(stale_documents(member))
    for document in documents:
        analysis.start(member, document)
    return documents


def approved_but_stale(document: Document) -> int:
    """Count the stale sentences that no analysis renews, because they keep the translation that was approved."""
    stale = is_stale(configuration.current_digests(document.project), in_use=True)
    return document.sentences.filter(stale, state=Sentence.State.APPROVED).count()
