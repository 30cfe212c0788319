"""Saving the translations that a worker has made or found."""

from collections.abc import Sequence

from django.db.models import QuerySet

from revision.projects import ranking
from revision.projects.models import Project, Sentence, Translation


def publish(project: Project, translations: Sequence[Translation], eligible: QuerySet[Sentence]) -> None:
    """Call it in a transaction. A sentence that was revised meanwhile, or is no longer eligible, keeps what it has."""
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
    ranking.rerank(project, [each.sentence_id for each in current])
