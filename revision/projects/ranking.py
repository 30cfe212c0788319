"""Keeping each sentence's place in the queue in step with its translations."""

from collections.abc import Iterable

from django.db.models import Exists, IntegerField, OuterRef, Subquery
from django.db.models.functions import Coalesce

from revision.projects.batches import in_batches
from revision.projects.models import Correction, Project, Sentence, Translation, Verdict


def rerank(project: Project, sentence_ids: Iterable[int]) -> None:
    """Give each sentence its worst verdict and score. A language corrected for this revision no longer counts."""
    corrected = Correction.objects.filter(
        sentence=OuterRef("sentence"), language=OuterRef("language"), revision=OuterRef("revision"), is_latest=True
    ).exclude(text="")
    counted = Translation.objects.filter(
        ~Exists(corrected),
        sentence=OuterRef("pk"),
        revision=OuterRef("revision"),
        language__in=project.languages,
        score__isnull=False,
    )
    worst_verdict = Subquery(counted.order_by("verdict").values("verdict")[:1])
    Sentence.objects.filter(pk__in=sentence_ids).update(
        rank=Coalesce(Subquery(counted.order_by("score").values("score")[:1]), Sentence.UNRANKED),
        verdict=Coalesce(worst_verdict, Verdict.UNCHECKED.value, output_field=IntegerField()),
    )


def rerank_all(project: Project) -> None:
    for document in project.documents.all():
        for batch in in_batches(document.sentences.only("position", "document")):
            rerank(project, [sentence.pk for sentence in batch])
