"""Remarks in the protocol's shape, in which a match has one place and each replacement takes the whole of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from revision.clients.languagetool.annotated_text import AnnotatedText
from revision.clients.remarks import Fix, Remark, name_of
from revision.clients.sent_text import Result
from translation.errors import UserError
from translation.text.spans import Span

CATEGORIES = {"failed": "TRANSLATION_FAILED", "unsure": "TRANSLATION_UNSURE", "question": "TRANSLATION_QUESTIONS"}
# Clients choose an underline's colour by these.
ISSUE_TYPES = {"failed": "mistranslation", "unsure": "style", "question": "style"}
MOST_REWRITES, CONTEXT_CHARACTERS = 5, 40
MOST_WIDENING = 12  # characters that an underline may gain for a rewrite other than the best


@dataclass(frozen=True)
class RuleChoice:
    """The rules and categories that a client has switched on or off."""

    enabled: frozenset[str]
    disabled: frozenset[str]
    enabled_only: bool

    @classmethod
    def of(cls, parameters: Mapping[str, str]) -> "RuleChoice":
        def names(prefix: str) -> frozenset[str]:
            listed = f"{parameters.get(prefix + 'Rules', '')},{parameters.get(prefix + 'Categories', '')}"
            return frozenset(filter(None, map(str.strip, listed.split(","))))

        choice = cls(names("enabled"), names("disabled"), parameters.get("enabledOnly") in ("true", "yes"))
        if choice.enabled_only and not choice.enabled:
            raise UserError("'enabledOnly' needs 'enabledRules' or 'enabledCategories'.")
        return choice

    def admits(self, remark: Remark) -> bool:
        """Tell whether a remark is wanted. What is said of its rule counts before what is said of its category."""
        for name in (remark.rule, CATEGORIES[remark.level]):
            if name in self.disabled or name in self.enabled:
                return name not in self.disabled
        return not self.enabled_only


def match_for(remark: Remark, result: Result, text: AnnotatedText) -> dict[str, Any]:
    place, replacements = _replacements(remark, result, text)
    is_underline = remark.level != "question"
    message = remark.message
    if is_underline and result.lacks_rewrites:
        message += " " + _("Rewrites are still being found, and will come with the next check.")
    around = Span(max(place.start - CONTEXT_CHARACTERS, 0), min(place.end + CONTEXT_CHARACTERS, len(text.whole)))
    offset = text.units_before(place.start)
    length = text.units_before(place.end) - offset
    return {
        "message": message,
        "shortMessage": name_of(remark.level),
        "replacements": replacements,
        "offset": offset,
        "length": length,
        "context": {
            "text": around.of(text.whole).replace("\n", " ").replace("\r", " "),
            "offset": offset - text.units_before(around.start),
            "length": length,
        },
        "sentence": result.sentence.text,
        "type": {"typeName": "Other" if is_underline else "Hint"},
        "rule": {
            "id": remark.rule,
            "description": name_of(remark.level),
            "issueType": ISSUE_TYPES[remark.level],
            "category": {"id": CATEGORIES[remark.level], "name": name_of(remark.level)},
        },
        # Half a sentence translates badly, so a client should wait for its end.
        "ignoreForIncompleteSentence": True,
        "contextForSureMatch": -1,
    }


def _replacements(remark: Remark, result: Result, text: AnnotatedText) -> tuple[Span, list[dict[str, str]]]:
    """Widen the remark's place until it holds what its fixes change, and write each fix out over all of that."""
    own = place = text.place_of(result.sentence.enclosing(remark.span))
    kept: list[tuple[Span, Fix]] = []
    for fix in remark.fixes:
        changed = text.place_of(result.sentence.enclosing(fix.span))
        wider = Span(min(place.start, changed.start), max(place.end, changed.end))
        is_modest = wider == place or (wider.end - wider.start) - (own.end - own.start) <= MOST_WIDENING
        is_wanted = remark.level == "question" or not kept or (is_modest and len(kept) < MOST_REWRITES)
        if is_wanted and not text.holds_markup(changed):  # taking it would delete the markup
            place = wider
            kept.append((changed, fix))
    labels = {
        text.whole[place.start : changed.start] + fix.new + text.whole[changed.end : place.end]: fix.label
        for changed, fix in kept
    }
    return place, [{"value": value, "shortDescription": label} for value, label in labels.items()]
