"""Which card a rater gets next: one that lacks a rater, that they have not had, and that is not their own work."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from revision.projects.models import Revision
from revision.studies.design.assignment import chance
from revision.studies.models import Card, Grade, Guest, Output, Rater, Study

HELD = timedelta(minutes=30)  # after this, a card that is still in one hand may go to another


def counting() -> QuerySet[Grade]:
    return Grade.objects.exclude(rater__state=Guest.State.EXCLUDED)


def graded_by(rater: Rater) -> int:
    return rater.grades.filter(card__attention="").exclude(finished_at=None).count()


def wanting(study: Study) -> QuerySet[Card]:
    """Return the cards that lack a rater."""
    seats = counting().filter(Q(finished_at__isnull=False) | Q(handed_at__gte=timezone.now() - HELD))
    taken = seats.filter(card=OuterRef("pk")).values("card").annotate(count=Count("pk")).values("count")
    cards = _deck(study).filter(attention="").alias(taken=Coalesce(Subquery(taken), 0))
    return cards.filter(taken__lt=study.raters_an_item)


def has_more(rater: Rater) -> bool:
    return _is_under_limit(rater) and _open_to(rater).exists()


def share_of(rater: Rater) -> int:
    """Count the cards that a rater can still get as things stand, with the one in their hand."""
    left = _open_to(rater).count() + rater.grades.filter(finished_at=None, card__attention="").count()
    return min(left, rater.study.cards_a_rater - graded_by(rater)) if rater.study.cards_a_rater else left


@transaction.atomic
def in_hand(rater: Rater) -> Grade | None:
    """Return the card that a rater holds, or hand them a new one. If there is none to give, they have finished."""
    rater.study.lock()
    rater.lock()
    if rater.state != Guest.State.WORKING or rater.study.stage != Study.Stage.GRADING:
        return None
    rater.note()
    if held := rater.grades.filter(finished_at=None).first():
        return held
    if not (card := _check_due(rater) or (_is_under_limit(rater) and _draw(rater))):
        rater.note(state=Guest.State.FINISHED, finished_at=timezone.now())
        return None
    if not card.attention:
        card.grades.filter(finished_at=None, handed_at__lt=timezone.now() - HELD).delete()
    return rater.grades.create(card=card)


def _is_under_limit(rater: Rater) -> bool:
    return not rater.study.cards_a_rater or graded_by(rater) < rater.study.cards_a_rater


def _deck(study: Study) -> QuerySet[Card]:
    cards = study.cards.all()
    return cards.filter(item__sentence__document__deleted_at=None) if study.kind == Study.Kind.SAMPLE else cards


def _unseen(rater: Rater, cards: QuerySet[Card]) -> QuerySet[Card]:
    return cards.exclude(Exists(rater.grades.filter(card=OuterRef("pk"))))


def _open_to(rater: Rater) -> QuerySet[Card]:
    cards = _unseen(rater, wanting(rater.study))
    outputs = Output.objects.filter(card=OuterRef("pk"))
    if rater.participant_id:
        cards = cards.exclude(Exists(outputs.filter(trial__participant=rater.participant_id)))
    if rater.account_id and rater.study.kind == Study.Kind.SAMPLE:
        revised = Revision.objects.filter(
            sentence__project=rater.study.project_id, author=rater.account_id, number__gt=0
        )
        cards = cards.exclude(Exists(outputs.filter(item__sentence__revisions__in=revised)))
    return cards


def _draw(rater: Rater) -> Card | None:
    """Draw from a random place in the deck. Two translations of a sentence come together only at the very end."""
    start = f"{chance(rater.study.seed, rater.pseudonym, rater.grades.count()).getrandbits(64):016x}"
    cards = _open_to(rater).order_by("digest")
    last_item = rater.grades.order_by("-pk").values_list("card__item", flat=True).first()
    others = cards.exclude(item=last_item)
    return others.filter(digest__gte=start).first() or others.filter(digest__lt=start).first() or cards.first()


def _check_due(rater: Rater) -> Card | None:
    """Return an attention check if one is due. Each falls at random in its run of cards, so it cannot be foreseen.

    The first run of `check_every` cards, or a share that is smaller, holds the checks that every rater must meet.
    """
    study, done, graded = rater.study, rater.checks_passed + rater.checks_failed, graded_by(rater)
    if not study.check_every:
        return None
    random = chance(study.seed, rater.pseudonym, "check", done)
    if done < study.least_checks:
        if not (run := min(study.check_every, graded + share_of(rater))):
            return None
        is_due = graded >= (done * run + random.randrange(run)) // study.least_checks
    else:
        due = (done - study.least_checks + 1) * study.check_every + random.randrange(study.check_every)
        is_due = graded >= due and has_more(rater)
    return _unseen(rater, _deck(study)).exclude(attention="").order_by("pk").first() if is_due else None
