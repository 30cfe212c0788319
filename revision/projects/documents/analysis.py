"""Starting and stopping a document's analysis, and what it would cost. The page and the API both do it this way."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import TypedDict

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Length

from detection.measures.chat.asking import characters_sent
from detection.measures.registry import MEASURES
from revision.jobs import lifecycle
from revision.projects import configuration
from revision.projects.models import Document, Membership, Project, Right, Sentence, Translation
from revision.projects.sentences.renditions import is_fresh
from translation.text.scripts import is_spaced

# A round trip of n characters of Japanese sends n * ROUND_TRIP. If the sentence fails, the meaning measure makes that
# FOCUSED times as much, and the paper's adds n * n * SEARCH. Other languages count as Japanese of the same meaning.
ROUND_TRIP, FOCUSED, SEARCH, SPACED_LENGTH = 3.3, 3.0, 1.5, 2.3


class Estimate(TypedDict):
    engine: str
    language: str
    sentences: int
    least: int  # characters, if every sentence passes
    most: int  # and if every one fails


def start(member: Membership, document: Document) -> None:
    """Starts or resumes the import or analysis. Sentences whose results are fresh are passed over."""
    member.require(Right.REVISE)
    # One that has only just begun is left alone, so that a second click pays for nothing twice.
    if document.stage != Document.Stage.PREVIEW and (document.cursor or not document.is_active):
        lifecycle.start(document, cursor=0)


def cancel(member: Membership, document: Document) -> None:
    member.require(Right.REVISE)
    lifecycle.stop(document.row)
    document.refresh_from_db()


def lacks_result(digests: Mapping[str, str]) -> Q:
    """Select the sentences that lack a fresh result in any of these languages.

    An approved sentence keeps the translation that was approved, even a stale one.
    """

    def lacks(language: str) -> Q:
        own = Translation.objects.filter(sentence=OuterRef("pk"), revision=OuterRef("revision"))
        is_kept = Q(state=Sentence.State.APPROVED) & Q(Exists(own.filter(language=language)))
        return ~is_fresh(digests[language]) & ~is_kept

    return reduce(or_, map(lacks, digests))


def waiting(document: Document) -> QuerySet[Sentence]:
    return document.sentences.filter(lacks_result(configuration.current_digests(document.project)))


def estimates(document: Document) -> list[Estimate]:
    """Estimate what the analysis would cost, for each language whose engine is paid."""
    project = document.project
    paid = {language: engine for language, engine in configuration.engines_of(project).items() if engine.is_paid}
    chat = configuration.chat_of(project)
    digests = configuration.current_digests(project) if paid or chat else {}
    found = []
    for language, engine in paid.items():
        sentences = document.sentences.filter(lacks_result({language: digests[language]}))
        least, most = cost_range(project, sentences)
        found.append(
            Estimate(engine=engine.name, language=language, sentences=sentences.count(), least=least, most=most)
        )
    if chat and chat.is_paid:
        for language, digest in digests.items():
            sentences = document.sentences.filter(lacks_result({language: digest}))
            count, length = sentences.count(), sentences.aggregate(n=Sum(Length("text"), default=0))["n"]
            least, most = characters_sent(count, length)
            found.append(Estimate(engine=chat.name, language=language, sentences=count, least=least, most=most))
    return found


def cost_range(project: Project, sentences: QuerySet[Sentence]) -> tuple[int, int]:
    totals = sentences.annotate(n=Length("text")).aggregate(
        length=Sum("n", default=0), square=Sum(F("n") * F("n"), default=0)
    )
    scale = SPACED_LENGTH if is_spaced(project.source) else 1
    least = ROUND_TRIP * totals["length"] / scale
    is_focused = MEASURES[project.measure].gives_reasons
    most = least * FOCUSED if is_focused else least + SEARCH * totals["square"] / scale**2
    return round(least), round(most)
