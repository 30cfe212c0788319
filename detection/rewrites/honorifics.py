"""Replacing a noun that an honorific makes a verb, and leaving the honorific: ご送付いたします is お送りいたします."""

import re

from detection.rewrites.original import Original
from detection.rewrites.substitution import doubles_object
from detection.syntax.inflection import forms, kind_of, lexemes_of
from translation.text.scripts import KANJI
from translation.text.spans import Span

# The honorifics that can follow a noun such as 確認, without and with ご or お before it.
_BARE_FRAME = re.compile("いた[しす]|致[しす]|なさ[いっらり]")
_FRAME = re.compile("いた[しすだ]|致[しす]|頂[かきくけい]|くださ|下さ|させて|申し上げ|願[いえ]|し(?=ま)")
_TAKES_SURU = re.compile(f"[{KANJI}ァ-ー]{{2}}する$")
_TAKES_GO = re.compile(f"(?<![{KANJI}ァ-ー])(?!電話)[{KANJI}]{{2}}(?=する$)")
_TAKES_NO_O = ("貰う", "成る", "行く", "言う", "行う", "話し合う", "逃げる")


def in_honorific(original: Original, noun: Span, new: str) -> tuple[Span, str] | None:
    """Find what to write in place of the noun, given the verb that is to replace it in its dictionary form."""
    before = original.before(noun.start)
    is_prefixed = (before.lemma, before.pos) == ("御", "接頭辞")
    if kind_of(new) != "verb" or not (_FRAME if is_prefixed else _BARE_FRAME).match(original.text, noun.end):
        return None
    span = Span(noun.start - len(before.base) * is_prefixed, noun.end)
    is_in_compound = before.pos in ("名詞", "接頭辞") and not is_prefixed and not original.after(noun.start).is_function
    if is_in_compound or doubles_object(original, span, noun.of(original.text), new):
        return None
    stem = _prefixed(new) if is_prefixed else new.removesuffix("する") if _TAKES_SURU.search(new) else None
    return (span, stem) if stem else None


def _prefixed(citation: str) -> str | None:
    """Return ご確認 for 確認する and お送り for 送る, or None for a verb that takes neither prefix."""
    if noun := _TAKES_GO.search(citation):
        return f"{citation[: noun.start()]}ご{noun[0]}"
    *lead, verb, _ = lexemes_of(f"{citation}。")
    stem = forms(verb.base).get("stem", ("",))[0]
    is_lone = not lead or lead[-1].subpos == "格助詞" or lead[-1].pos in ("副詞", "形容詞")
    if is_lone and len(stem) > 1 and verb.pos == "動詞" and verb.lemma not in _TAKES_NO_O:
        return f"{citation.removesuffix(verb.base)}お{stem}"
    return None
