"""The questionnaire that a revision study starts with."""

from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _


def usual_questions() -> list[dict[str, Any]]:
    asked = [
        (_("Are the sentences in your native language?"), [_("Yes"), _("No")]),
        (_("How often do you use machine translation?"), [_("Rarely or never"), _("Most weeks"), _("Most days")]),
        (_("What was hard about revising the sentences?"), []),
    ]
    return [{"text": text, "choices": choices} for text, choices in asked]


def as_asked(question: dict[str, Any]) -> dict[str, Any]:
    """Put one of the usual questions into the reader's language. The experimenter's own stay as they were written."""
    shown = usual_questions()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if question in (written := usual_questions()):
                return shown[written.index(question)]
    return question
