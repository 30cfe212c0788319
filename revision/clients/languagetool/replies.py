"""The reply to `/v2/check`."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.utils import translation

from revision.accounts.models import User
from revision.checks.intake import MAX_MESSAGE
from revision.clients import preferences, sent_text
from revision.clients.languagetool import languages
from revision.clients.languagetool.annotated_text import AnnotatedText, parts_of
from revision.clients.languagetool.matches import RuleChoice, match_for
from translation.errors import UserError
from translation.text.scripts import primary

MOST_WITH_MARKUP = 10 * MAX_MESSAGE


class TooLongError(UserError):
    """The text is longer than `/v2/maxtextlength` says."""


class UnavailableError(UserError):
    """No sentence could be checked, for a reason that is not the client's."""


def reply_to(owner: User, parameters: Mapping[str, str]) -> dict[str, Any]:
    text, rules = _text_of(parameters), RuleChoice.of(parameters)
    chosen = preferences.of(owner)
    engine = preferences.engine_of(chosen)
    sources = preferences.sources_of([engine])
    found, confidence = languages.detected(text.prose, sources)
    code = parameters.get("language", "")
    source = found if code == languages.AUTO else languages.named(code, sources)
    if code == languages.AUTO:
        variants = map(str.strip, parameters.get("preferredVariants", "").split(","))
        code = next((each for each in variants if each in languages.codes_of(source)), "")
    setup = preferences.setup_for(chosen, engine, source)
    # Browser extensions ask a second time for the rules that span paragraphs, of which there are none here.
    prose = "" if parameters.get("mode") == "textLevelOnly" else text.prose
    with translation.override(_language_of_messages(parameters.get("motherTongue", ""), source)):
        results, problem = sent_text.check(owner, prose, setup)
        matches = [match_for(each, result, text) for result in results for each in result.remarks if rules.admits(each)]
        # Clients show an empty list as "no mistakes", whatever the warning says.
        if problem and not matches:
            raise UnavailableError(problem.message)
        warnings = {"incompleteResultsReason": problem.message} if problem else {}
    return {
        "software": {
            "name": "Orikaeshi",
            "version": version("orikaeshi"),
            "buildDate": "",
            "apiVersion": 1,
            "premium": False,
            "status": "",
        },
        "warnings": {"incompleteResults": bool(problem), **warnings},
        "language": {
            **_described(source, code),
            "detectedLanguage": {**_described(found, code), "confidence": round(confidence, 2)},
        },
        "matches": matches,
        "sentenceRanges": [list(map(text.units_before, text.place_of(each.sentence.span))) for each in results],
    }


def _text_of(parameters: Mapping[str, str]) -> AnnotatedText:
    parts = parts_of(parameters)
    prose = sum(len(part.written if part.read_as is None else part.read_as) for part in parts)
    for length, limit in ((prose, MAX_MESSAGE), (sum(len(part.written) for part in parts), MOST_WITH_MARKUP)):
        if length > limit:
            raise TooLongError(f"The text has {length} characters, and the limit is {limit}. Check it in parts.")
    return AnnotatedText(parts)


def _language_of_messages(mother_tongue: str, source: str) -> str:
    offered = dict(settings.LANGUAGES)
    return next(each for each in (primary(mother_tongue), primary(source), settings.LANGUAGE_CODE) if each in offered)


def _described(source: str, code: str) -> dict[str, str]:
    codes = languages.codes_of(source)
    return {"name": languages.name_of(source), "code": code if code in codes else codes[0]}
