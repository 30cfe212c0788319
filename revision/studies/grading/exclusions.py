"""An experimenter's exclusion of a rater. The grades are kept, and the results are shown with and without them."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.studies.design.drafts import one_line
from revision.studies.models import Guest, Rater
from translation.errors import UserError

LONGEST_REASON = 300


@transaction.atomic
def exclude(rater: Rater, reason: str) -> None:
    """Stop counting a rater's grades, and let others grade their share. The results and exports give the reason."""
    if not 0 < len(reason := one_line(reason)) <= LONGEST_REASON:
        raise UserError(_("Give the reason, in up to %(limit)s characters.") % {"limit": LONGEST_REASON})
    rater.study.lock()
    rater.lock()
    if rater.state not in (Guest.State.WORKING, Guest.State.FINISHED):
        raise ConflictError(_("Only a rater who has started, and is still counted, can be excluded."))
    rater.grades.filter(finished_at=None).delete()
    rater.state, rater.exclusion_reason, rater.excluded_at = Guest.State.EXCLUDED, reason, timezone.now()
    rater.save()


@transaction.atomic
def readmit(rater: Rater) -> None:
    """Undo an experimenter's exclusion. One by the attention checks stands, since that rule was fixed at launch."""
    rater.study.lock()
    rater.lock()
    if not rater.exclusion_reason:
        raise ConflictError(_("Only a rater whom you excluded can be counted again."))
    rater.state = Guest.State.FINISHED if rater.finished_at else Guest.State.WORKING
    rater.exclusion_reason, rater.excluded_at = "", None
    rater.save()
