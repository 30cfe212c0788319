"""Saving a worker's translations, and keeping each sentence's place in the queue in step with them."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from revision.projects.models import Correction, Project, Sentence, Translation, Verdict
from revision.projects.sentences.batches import in_batches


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


def publish(project: Project, translations: Sequence[Translation], eligible: QuerySet[Sentence]) -> list[Translation]:
    """Save translations, inside the caller's transaction, and return those that were saved.

    A sentence that was revised meanwhile, or is no longer eligible, keeps what it has.
    """
    unchanged = set(eligible.select_for_update(of=["self"]).values_list("pk", "revision"))
    current = [each for each in translations if (each.sentence_id, each.revision) in unchanged]
    Translation.objects.bulk_create(
        current,
        update_conflicts=True,
        unique_fields=["sentence", "language"],
        update_fields=[
            "revision",
            "setup",
            "score",
            "verdict",
            "text",
            "tagged",
            "origin",
            "memory_name",
            "analysis",
        ],
    )
    rerank(project, [each.sentence_id for each in current])
    return current
