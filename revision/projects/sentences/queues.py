"""Which sentences to work on, and in what order."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from detection.verdicts import UNDERLINED
from revision.checks import wording
from revision.projects import access, configuration
from revision.projects.documents.analysis import lacks_result
from revision.projects.memories import disagreements
from revision.projects.models import (
    Comment,
    Correction,
    Document,
    Membership,
    Project,
    Right,
    Sentence,
    Translation,
    Verdict,
)
from revision.projects.sentences.open_choices import has_open_question
from revision.projects.sentences.renditions import is_outdated, is_stale, is_untranslated, prefetches

NEIGHBOURS = 2
ME, NOBODY = "(me)", "(nobody)"  # no username has brackets
SHOWN = {
    "flagged": _("Underlined"),  # failed or unsure
    **wording.VERDICTS,
    "questions": _("With open questions"),
    "commented": _("With open comments"),
    "stale": _("Stale or not analysed"),
    "untranslated": _("With no translation"),
    "outdated": _("Correction is of an earlier text"),
    "disputed": _("Memories disagree"),
}
IN_DOCUMENTS = ("document_id", "position")


class Place(NamedTuple):
    """Where a sentence stands in the worst-first order. It moves when the sentence is revised or corrected."""

    verdict: int
    rank: float


@dataclass(frozen=True)
class Filters:
    """What the queue is narrowed to, and its order. A filter that is empty is not applied."""

    state: str = ""
    show: str = ""  # one of SHOWN
    document: int | None = None
    assignee: str = ""
    q: str = ""
    within: str = ""  # the language of the translations to look at; without it, the source is searched
    order: str = ""  # document, or else worst first


def sentences(member: Membership, filters: Filters) -> QuerySet[Sentence]:
    member.require(Right.WORK)
    found = access.sentences_of(member.project)
    languages = [filters.within] if filters.within in member.project.languages else member.project.languages
    if filters.state:
        found = found.filter(state=filters.state)
    if filters.document:
        found = found.filter(document=filters.document)
    if filters.assignee:
        special = {ME: Q(assignee=member.user), NOBODY: Q(assignee=None)}
        found = found.filter(special.get(filters.assignee, Q(assignee__username=filters.assignee)))
    if filters.show == "flagged":
        found = found.filter(verdict__lt=Verdict.PASSED)
    elif filters.show in wording.VERDICTS:
        found = found.filter(verdict=Verdict.named(filters.show))
    elif filters.show == "questions":
        found = found.filter(has_open_question(member.project))
    elif filters.show == "commented":
        found = found.filter(pk__in=Comment.objects.filter(is_resolved=False).values("sentence"))
    elif filters.show == "stale":
        digests = {tag: each for tag, each in configuration.current_digests(member.project).items() if tag in languages}
        found = found.filter(lacks_result(digests) | is_stale(digests))
    elif filters.show == "untranslated":
        found = found.filter(is_untranslated(languages))
    elif filters.show == "outdated":
        found = found.filter(is_outdated(languages))
    elif filters.show == "disputed":
        found = found.filter(pk__in=disagreements.unsettled().filter(language__in=languages).values("sentence"))
    if filters.q:
        found = found.filter(_matching(member.project, filters.q, filters.within))
    return found.order_by(*(IN_DOCUMENTS if filters.order == "document" else Sentence.WORST_FIRST))


def with_results(sentences: QuerySet[Sentence]) -> QuerySet[Sentence]:
    """Fetch what the queue shows of each sentence, in the same few queries however many there are."""
    open_comments = Prefetch("comments", Comment.objects.filter(is_resolved=False), to_attr="open_comments")
    disputes = Prefetch("disagreements", disagreements.unsettled(), to_attr="disputes")
    return sentences.prefetch_related("document", "assignee", "approver", *prefetches(), open_comments, disputes)


def following(member: Membership, sentence: Sentence, filters: Filters, place: Place) -> int | None:
    """Return the id of the next sentence in that queue, going round at its end.

    `place` is where the sentence stood when it was opened, so that mending it skips none of the others.
    """
    others = sentences(member, filters).exclude(pk=sentence.pk).values_list("pk", flat=True)
    if filters.order == "document":
        near = others.filter(document=sentence.document_id, position__gt=sentence.position)
        far = others.filter(document__gt=sentence.document_id)
    else:
        near = others.filter(verdict=place.verdict, rank__gte=place.rank).exclude(rank=place.rank, pk__lt=sentence.pk)
        far = others.filter(verdict__gt=place.verdict)
    return near.first() or far.first() or others.first()


def neighbours(sentence: Sentence) -> QuerySet[Sentence]:
    """Return the sentences around this one in its document, with itself among them."""
    near = (sentence.position - NEIGHBOURS, sentence.position + NEIGHBOURS)
    return sentence.document.sentences.filter(position__range=near).order_by("position")


def counts(member: Membership) -> dict[str, int]:
    """Count the project's sentences in each state."""
    rows = access.sentences_of(member.project).values_list("state").annotate(count=Count("*")).order_by()
    return dict.fromkeys(Sentence.State.values, 0) | dict(rows)


def underlined(document: Document) -> dict[str, int]:
    """Count the sentences that are not yet approved, for each verdict that has an underline."""
    unapproved = document.sentences.exclude(state=Sentence.State.APPROVED)
    return unapproved.aggregate(**{name: Count("pk", filter=Q(verdict=Verdict.named(name))) for name in UNDERLINED})


def _matching(project: Project, words: str, language: str) -> Q:
    if not language:
        # A subquery reads the table once, in its own order, which is far quicker than in the queue's.
        own = Sentence.objects.filter(document__in=project.documents.values("pk"), text__icontains=words)
        return Q(pk__in=own.values("pk"))
    holding = Q(language=language, text__icontains=words)
    machine, people = Translation.objects.filter(holding), Correction.objects.filter(holding, is_latest=True)
    return Q(pk__in=machine.values("sentence")) | Q(pk__in=people.values("sentence"))
