"""What participants and raters are told."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from revision.engines import catalog
from revision.studies.models import Condition, Scale, Study
from translation.markup.errors import MarkupError

CONDITIONS = {
    Condition.UNAIDED: _("Revise this one on your own judgement. There is no help."),
    Condition.BACK_TRANSLATION: _(
        "Below, you can see your sentence translated and then translated back. Check shows it for a new wording."
    ),
    Condition.UNDERLINES: _(
        "Below, underlines mark the parts that may be mistranslated, and a table shows how each part comes back."
        " Check shows them for a new wording."
    ),
    Condition.REWRITES: _(
        "Below, underlines mark the parts that may be mistranslated, with rewrites that you may take."
        " Check shows them for a new wording."
    ),
}

CRITERIA: dict[str, dict[int, Any]] = {
    Scale.FIVE: {
        5: _("All the meaning is there, and it reads naturally."),
        4: _("All the meaning is there, with small faults of wording."),
        3: _("The main meaning can be understood correctly."),
        2: _("An important part is wrong, missing or hard to understand."),
        1: _("It means something else, or nothing."),
    },
    Scale.FOUR: {
        4: _("It is correct, and needs no editing."),
        3: _("It needs only small, quick edits."),
        2: _("It takes time to understand, and needs much editing."),
        1: _("Translating it afresh would be quicker."),
    },
}

MARKUP_ERRORS = {
    MarkupError.MISPLACED: _("A tag is well formed, but in the wrong place"),
    MarkupError.BROKEN: _("A tag is badly formed, lost or doubled"),
    MarkupError.REFERENCE_ONLY: _("The reference has tags that the source lacks"),
}


def scale(study: Study) -> list[tuple[int, Any, Any]]:
    return [(value, name, CRITERIA[study.scale][value]) for value, name in study.grade_names.items()]


def for_consent(study: Study, role: str) -> dict[str, Any]:
    shown: dict[str, Any] = {"consent": study.consent_for(role)}
    if role == "rater":
        return shown | {"scale": scale(study)}
    sends_text = bool(catalog.find(study.engine).destinations)
    return shown | {"sentence_count": study.sentences.count(), "sends_text": sends_text}
