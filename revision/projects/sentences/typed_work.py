"""Everything that someone has typed on a sentence's page, which is saved together or not at all."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.shortcuts import get_object_or_404

from revision.projects.models import Membership, Sentence
from revision.projects.questions import comments
from revision.projects.sentences import edits, reviews
from revision.projects.sentences.renditions import digest_of


@dataclass(frozen=True)
class Work:
    """What was typed, and what its author had before them. A box that was left as it was has no part in it."""

    seen: reviews.Seen
    wording: str | None = None
    suggestion: str = ""
    corrections: Mapping[str, tuple[str, int | None]] = field(default_factory=dict)  # each with the id it replaces
    replies: Mapping[int, str] = field(default_factory=dict)  # by the id of the reader's comment
    comment: tuple[str, str, int] | None = None  # its text, its words and their start
    assignee: str | None = None
    decision: str = ""  # `approve` or `reopen`


@transaction.atomic
def save(member: Membership, sentence: Sentence, work: Work) -> reviews.Reason | None:
    """Save what was typed, and then approve or reopen. If only that last step cannot be taken, return why."""
    edits.lock(sentence)
    is_as_seen, base = reviews.is_as_seen(member.project, sentence.row.get(), work.seen), work.seen.revision
    if work.wording is not None:
        edits.revise(member, sentence, work.wording, base, work.suggestion)
        base = sentence.revision
    for language, (text, replaces) in work.corrections.items():
        edits.correct(member, sentence, language, text, base, replaces)
    for comment_id, text in work.replies.items():
        comments.reply(member, get_object_or_404(sentence.comments, pk=comment_id), text)
    if work.assignee is not None:
        reviews.assign(member, [sentence.pk], work.assignee)
    reason: reviews.Reason | None = None
    if work.decision and is_as_seen:  # so it differs from what they saw only by what they typed
        now = work.seen._replace(
            revision=sentence.revision, digest=digest_of(sentence.row.get(), member.project.languages)
        )
        reason = reviews.act(member, work.decision, {sentence.pk: now}).get(sentence.pk)
    elif work.decision:
        reason = "changed"
    if work.comment:  # last, so that the approval does not resolve it before anyone has read it
        comments.add(member, sentence, work.seen.revision, *work.comment)
    return reason
