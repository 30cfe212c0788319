"""What has happened to a sentence: its revisions, corrections, approvals and reopenings."""

from typing import NamedTuple

from revision.projects.models import Correction, Membership, Review, Revision, Right, Sentence
from translation.text.changes import Run, changes


class Step(NamedTuple):
    revision: Revision
    changes: list[Run]


class Event(NamedTuple):
    kind: str  # `revision`, `correction` or `review`
    row: Revision | Correction | Review
    changes: list[Run]  # of a revision


def steps(member: Membership, sentence: Sentence) -> list[Step]:
    """List a sentence's revisions, the latest first, each with what it changed."""
    member.require(Right.WORK)
    revisions = list(sentence.revisions.select_related("author"))
    pairs = zip([revisions[0], *revisions], revisions, strict=False)
    return [Step(revision, changes(earlier.editable, revision.editable)) for earlier, revision in pairs][::-1]


def events(member: Membership, sentence: Sentence) -> list[Event]:
    """List all that has happened to a sentence, the latest first."""
    found = [Event("revision", *step) for step in steps(member, sentence)]
    found += [Event("correction", each, []) for each in sentence.corrections.select_related("author")]
    found += [Event("review", each, []) for each in sentence.reviews.select_related("author")]
    return sorted(found, key=lambda event: event.row.created_at, reverse=True)
