"""Sentences for which the memories offer several exact matches, so that a person has to choose."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, QuerySet

from revision.projects.models import Correction, Disagreement, Project, Sentence, Target


def record(sentences: Sequence[Sentence], language: str, found: Sequence[Disagreement]) -> None:
    """Note what a look at these sentences has found, in place of what was known. Call it in a transaction."""
    Disagreement.objects.filter(sentence__in=sentences, language=language).delete()
    Disagreement.objects.bulk_create(found, ignore_conflicts=True)


def unsettled() -> QuerySet[Disagreement]:
    """Select the disagreements that nobody has settled by revising, correcting or approving the sentence."""
    corrections = Correction.objects.filter(
        sentence=OuterRef("sentence"), language=OuterRef("language"), revision=OuterRef("revision"), is_latest=True
    )
    return Disagreement.objects.filter(
        ~Exists(corrections.exclude(text="")),
        revision=F("sentence__revision"),
        language__in=Target.objects.filter(project=OuterRef("sentence__project")).values("language"),
    ).exclude(sentence__state=Sentence.State.APPROVED)


def forget(project: Project) -> None:
    Disagreement.objects.filter(sentence__project=project).delete()
