"""Going through many rows in constant memory, with no long transaction and no cursor held open."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet

from revision.projects.models import Sentence

Item = TypeVar("Item")

BATCH = 500


def in_batches(sentences: QuerySet[Sentence]) -> Iterator[list[Sentence]]:
    """Yield some sentences of one document in batches, in its order."""
    position = -1
    while batch := list(sentences.filter(position__gt=position).order_by("position")[:BATCH]):
        position = batch[-1].position
        yield batch


def batched(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def delete_in_batches(rows: QuerySet[Any]) -> None:
    while keys := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        rows.model._default_manager.filter(pk__in=keys).delete()
