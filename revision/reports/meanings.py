"""What each value of an exported column means, for the codebook."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from revision.studies.models import Guest, Output

VERSIONS = {
    Output.Version.ORIGINAL: _("The sentence before anyone revised it."),
    Output.Version.REVISED: _("Someone's revision, even if they left the sentence as it was."),
    Output.Version.SYSTEM: _("A named system's translation."),
}
STATES = {
    Guest.State.INVITED: _("Has a link, and has not given consent."),
    Guest.State.WORKING: _("Has given consent, and has not finished."),
    Guest.State.FINISHED: _("Has finished."),
    Guest.State.DROPPED: _("A participant who did not finish. Their answers are not graded."),
    Guest.State.EXCLUDED: _("A rater whose grades do not count."),
}
VERDICTS = {
    "passed": _("The check found nothing wrong."),
    "unsure": _("The check has doubts, and underlines it."),
    "failed": _("The check takes it to be mistranslated, and underlines it."),
    "unchecked": _("There was nothing to check."),
}


def of_values(meanings: Mapping[Any, Any]) -> str:
    return "; ".join(f"{value} = {str(meaning).rstrip('.。')}" for value, meaning in meanings.items())
