"""Which of a project's sentences still have a question that nobody has answered or called clear."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q

from revision.checks.models import Dismissal
from revision.checks.open_choices import digest
from revision.projects.models import Correction, Project, Sentence, Translation
from revision.projects.sentences.renditions import Rendition


def is_asking(now: Rendition) -> bool:
    """Tell whether its questions still matter. Whoever corrects or approves a sentence has settled what it means."""
    is_corrected = now.correction is not None and not now.is_outdated
    return now.machine is not None and not is_corrected and now.sentence.state != Sentence.State.APPROVED


def dismissed_in(renditions: Iterable[Rendition]) -> set[str]:
    """Return the digests of those of their questions that someone in the team has called clear."""
    digests = {
        digest(now.sentence.text, question, now.sentence.document.scope_id)
        for now in renditions
        if now.machine
        for question in now.machine.analysis["questions"]
    }
    return set(Dismissal.objects.filter(digest__in=digests).values_list("digest", flat=True))


def has_open_question(project: Project) -> Q:
    """Return a filter for the sentences that have a rendition that `is_asking`, with a question not dismissed."""
    corrections = Correction.objects.filter(
        sentence=OuterRef("sentence"), language=OuterRef("language"), revision=OuterRef("revision"), is_latest=True
    )
    asking = (
        Translation.objects.filter(
            sentence__project=project,
            language__in=project.targets.values("language"),
            revision=F("sentence__revision"),
            analysis__questions__0__isnull=False,
        )
        .exclude(sentence__state=Sentence.State.APPROVED)
        .exclude(Exists(corrections.exclude(text="")))
    )
    dismissed = set(Dismissal.objects.values_list("digest", flat=True))
    rows = asking.values_list("sentence", "sentence__text", "sentence__document__scope", "analysis__questions")
    clear = [
        sentence
        for sentence, text, scope_id, questions in (rows if dismissed else ())
        if all(digest(text, question, scope_id) in dismissed for question in questions)
    ]
    return Q(pk__in=asking.values("sentence")) & ~Q(pk__in=clear)
