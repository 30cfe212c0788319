"""How many participants a design needs, by simulation."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from revision.studies.models import Study
from translation.errors import UserError

if TYPE_CHECKING:
    from revision.statistics.power import Plan

BASELINE, GAIN = 0.47, 0.10  # the first is the mean of the unaided column of Uchimoto et al.'s Table 2


def plan(study: Study, baseline: float = BASELINE, gain: float = GAIN) -> "Plan":
    from revision.statistics.power import suggest_participants  # loads SciPy

    if not study.is_revision or (sentences := study.sentences.count()) < len(study.conditions):
        raise UserError(_("Add sentences first: at least one for each condition that a participant meets."))
    if not (baseline > 0 and gain > 0 and baseline + gain < 1):
        raise UserError(_("The share and the gain must both be above zero, and together under 100%."))
    return suggest_participants(
        sentences=sentences, conditions=len(study.conditions), within=study.is_within, baseline=baseline, gain=gain
    )
