"""Which texts can be checked. Every interface applies these rules, before anything is translated."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from translation.errors import UserError
from translation.text.message import Sentence, find_sentences
from translation.text.pairing import pair_up
from translation.text.protected import Protector
from translation.text.scripts import is_japanese

MAX_MESSAGE = 50_000
MAX_SENTENCE = 1_000  # not counting URLs, code and other protected spans
TRANSLATION_GROWTH = 4  # English takes more characters than Japanese
MAX_TRANSLATION = MAX_SENTENCE * TRANSLATION_GROWTH
MAX_TERMS, MAX_TERM = 500, 100


def sentences_of_message(text: str, terms: Sequence[str], translation: str = "") -> list[tuple[Sentence, str]]:
    """Each with its share of the user's own translation, if there is one."""
    for length, limit in ((len(text), MAX_MESSAGE), (len(translation), MAX_MESSAGE * TRANSLATION_GROWTH)):
        if length > limit:
            raise UserError(
                _("The message has %(length)s characters, and the limit is %(limit)s. Check it in parts.")
                % {"length": f"{length:,}", "limit": f"{limit:,}"}
            )
    if len(terms) > MAX_TERMS or any(len(term) > MAX_TERM for term in terms):
        raise UserError(
            _("You can keep up to %(count)s terms untranslated, of up to %(length)s characters each.")
            % {"count": MAX_TERMS, "length": MAX_TERM}
        )
    protector = Protector(terms)
    sentences = find_sentences(text, protector)
    require_checkable([sentence.text for sentence in sentences], protector)
    if not translation.strip():
        return [(sentence, "") for sentence in sentences]
    pairs = pair_up(text, translation, protector)
    if any(_is_too_long(ours.text, protector) or not 0 < len(theirs) <= MAX_TRANSLATION for ours, theirs in pairs):
        raise UserError(_("The translation cannot be matched with the message. Give both the same paragraphs."))
    return pairs


def require_checkable(texts: Sequence[str], protector: Protector) -> None:
    if not any(text.strip() for text in texts):
        raise UserError(_("There is nothing to check yet. Give it some Japanese text."))
    for number, text in enumerate(texts, start=1):
        if _is_too_long(text, protector):
            raise UserError(
                _("Sentence %(number)s (“%(start)s…”) is longer than %(limit)s characters. Split it with 。")
                % {"number": number, "start": text[:15], "limit": f"{MAX_SENTENCE:,}"}
            )
    if not any(is_japanese(protector.prose(text)) for text in texts):
        raise UserError(_("There is no Japanese in this text. Only Japanese can be checked."))


def require_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise UserError(_("The threshold must be between 0 and 1."))


def _is_too_long(text: str, protector: Protector) -> bool:
    return len(text) > MAX_SENTENCE and (len(text) > MAX_MESSAGE or len(protector.prose(text)) > MAX_SENTENCE)
