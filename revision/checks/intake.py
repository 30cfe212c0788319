"""Which texts can be checked. Every interface applies these rules, before anything is translated."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from revision.checks import resources
from revision.engines.templatetags.languages import language
from translation.errors import UserError
from translation.text.message import Sentence, find_sentences
from translation.text.pairing import pair_up
from translation.text.protected import Protector

MAX_MESSAGE = 50_000
MAX_SENTENCE = 1_000  # not counting URLs, code and other protected spans
TRANSLATION_GROWTH = 4  # English takes more characters than Japanese
MAX_TRANSLATION = MAX_SENTENCE * TRANSLATION_GROWTH
MAX_TERMS, MAX_TERM = 500, 100


def sentences_of_message(
    text: str, source: str, target: str, protector: Protector, translation: str = ""
) -> list[tuple[Sentence, str]]:
    """Split a message into sentences, each with its share of the user's own translation if there is one."""
    for length, limit in ((len(text), MAX_MESSAGE), (len(translation), MAX_MESSAGE * TRANSLATION_GROWTH)):
        if length > limit:
            raise UserError(
                _("The message has %(length)s characters, and the limit is %(limit)s. Check it in parts.")
                % {"length": f"{length:,}", "limit": f"{limit:,}"}
            )
    sentences = find_sentences(text, protector, source)
    require_checkable([sentence.text for sentence in sentences], source, protector)
    if not translation.strip():
        return [(sentence, "") for sentence in sentences]
    pairs = pair_up(text, translation, protector, source, target)
    if any(_is_too_long(ours.text, protector) or not 0 < len(theirs) <= MAX_TRANSLATION for ours, theirs in pairs):
        raise UserError(_("The translation cannot be matched with the message. Give both the same paragraphs."))
    return pairs


def require_checkable(texts: Sequence[str], source: str, protector: Protector) -> None:
    if not any(text.strip() for text in texts):
        raise nothing_to_check(source, is_empty=True)
    for number, text in enumerate(texts, start=1):
        if len(text) > MAX_SENTENCE:
            require_short(text, protector, _("Sentence %(number)s") % {"number": number})
    if not any(can_check(text, source, protector.untranslatable) for text in texts):  # a glossary may translate it
        raise nothing_to_check(source, is_empty=False)


def can_check(text: str, source: str, protector: Protector) -> bool:
    return resources.language(source).can_check(protector.prose(text))


def nothing_to_check(source: str, *, is_empty: bool) -> UserError:
    if is_empty:
        return UserError(_("There is nothing to check yet. Give it some text."))
    return UserError(
        _("There is no %(language)s in this text. Is the source language right?") % {"language": language(source)}
    )


def require_short(sentence: str, protector: Protector, label: str) -> None:
    if _is_too_long(sentence, protector):
        raise UserError(
            _("%(label)s (“%(start)s…”) is longer than %(limit)s characters. Split it into sentences.")
            % {"label": label, "start": sentence[:15], "limit": f"{MAX_SENTENCE:,}"}
        )


def require_terms(terms: Sequence[str]) -> None:
    if len(terms) > MAX_TERMS or any(len(term) > MAX_TERM for term in terms):
        raise UserError(
            _("You can have up to %(count)s terms, of up to %(length)s characters each.")
            % {"count": MAX_TERMS, "length": MAX_TERM}
        )


def require_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise UserError(_("The threshold must be between 0 and 1."))


def _is_too_long(text: str, protector: Protector) -> bool:
    return len(text) > MAX_SENTENCE and (len(text) > MAX_MESSAGE or len(protector.prose(text)) > MAX_SENTENCE)
