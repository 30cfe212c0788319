"""The deck that raters draw from: a card for each different translation, and attention checks."""

import hashlib
from collections import defaultdict

from django.db.models import Q, QuerySet
from rapidfuzz.fuzz import ratio

from revision.studies.design.assignment import chance
from revision.studies.models import Card, Guest, Output, Study
from revision.studies.models.design import ACCEPTABLE_FROM

OUTPUTS_A_TURN = 250
MOST_CHECKS, DECOYS_TRIED = 200, 10
MOST_ALIKE = 50  # per cent: a decoy any more like the true translation might fairly be accepted


def to_grade(study: Study) -> QuerySet[Output]:
    """Return the outputs to grade. The answers of dropouts are left out, since others have taken their places."""
    return study.outputs.filter(Q(trial=None) | Q(trial__participant__state=Guest.State.FINISHED))


def deal_some(study: Study) -> bool:
    """Make cards for some outputs, or return False if none was left.

    Outputs that look the same to a rater share a card.
    """
    waiting = to_grade(study).filter(card=None).select_related("item").defer("item__analysis", "item__suggestions")
    sharing = defaultdict(list)
    for output in waiting.order_by("pk")[:OUTPUTS_A_TURN]:
        sharing[_digest(study, output.item.text, output.item.reference, output.translation)].append(output)
    cards = (Card(study=study, item=o.item, translation=o.translation, digest=d) for d, (o, *_) in sharing.items())
    Card.objects.bulk_create(cards, ignore_conflicts=True)
    for digest, card_id in study.cards.filter(digest__in=sharing).values_list("digest", "pk"):
        Output.objects.filter(pk__in=[output.pk for output in sharing[digest]]).update(card=card_id)
    return bool(sharing)


def add_checks(study: Study) -> None:
    """Add enough attention checks for a rater who grades everything.

    They ask for a low grade and a high one in turn, so no habit passes them all.
    None holds a participant's words, so a withdrawal spoils none.
    """
    if not study.check_every:
        return
    random = chance(study.seed, "checks")
    known = list(study.outputs.filter(trial=None).order_by("pk").values_list("item", "translation"))
    checks = []
    for number in range(
        min(MOST_CHECKS, study.cards.count() // study.check_every + study.least_checks) if known else 0
    ):
        item, true = random.choice(known)
        others = [other for other in random.choices(known, k=DECOYS_TRIED) if other[0] != item and other[1]]
        decoy, wrong = min(others, key=lambda other: ratio(other[1], true), default=(None, true))
        card = Card(study=study, item_id=item, digest=_digest(study, number))
        is_low = number % 2 == 0
        if is_low and ratio(wrong, true) <= MOST_ALIKE:
            card.attention, card.decoy_id, card.translation = Card.Check.MISMATCH, decoy, wrong
        else:
            named = [value for value in study.grade_names if (value < ACCEPTABLE_FROM) == is_low]
            card.attention, card.expected = Card.Check.INSTRUCTED, random.choice(named)
        checks.append(card)
    Card.objects.bulk_create(checks)


def _digest(study: Study, *shown: object) -> str:
    """Identify a card by what it shows. Cards are drawn in the order of their digests, so this is also the shuffle."""
    return hashlib.sha256(repr((study.seed, *shown)).encode()).hexdigest()
