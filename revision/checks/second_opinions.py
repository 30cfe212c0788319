"""Asking a chat model for a second opinion on a check, and a worker's side of getting it."""

from django.db import transaction
from django.utils.translation import gettext as _

from detection.second_opinions import second_opinions
from revision.api import ConflictError
from revision.checks import staleness, wording
from revision.checks.detectors import detector_for, translator_for, with_chat
from revision.checks.models import Check, SecondOpinion
from revision.engines import catalog
from revision.jobs import lifecycle, turns
from translation.errors import UserError

SENTENCES_A_TURN = 12


@transaction.atomic
def request(check: Check) -> SecondOpinion:
    """Asking again costs nothing, unless there is a problem: then it is a retry."""
    if check.state != Check.State.DONE:
        raise UserError(_("Wait until the check is done."))
    catalog.require_judging_chat(check.scope)
    if staleness.is_stale(check):
        raise ConflictError(wording.STALE)
    job, is_new = SecondOpinion.objects.get_or_create(parent=check)
    if is_new:
        lifecycle.start(job)
    else:
        lifecycle.resume(job)
    return job


def ask_some(job: SecondOpinion) -> bool:
    check = job.parent
    judged = check.sentences.exclude(analysis__verdict="unchecked")
    rows = list(judged[len(job.opinions) : len(job.opinions) + SENTENCES_A_TURN])
    translator = translator_for(check.setup, check.store, check.scope)
    detector = detector_for(check.setup, translator, check.text)
    message = "\n".join(filter(None, [rows[0].before, check.text, rows[0].after])) if check.scope_id else check.text
    setting = with_chat(detector.setting, translator.store, message, check.scope)
    found = second_opinions([(row.unit, row.analysis) for row in rows if row.analysis], detector, setting)
    opinions = job.opinions | {str(row.position): each for row, each in zip(rows, found, strict=True)}
    turns.record(job, opinions=opinions)
    return len(opinions) == judged.count()
