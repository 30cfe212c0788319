"""Putting one expression in the place of another, so that the sentence stays grammatical."""

import re
from collections.abc import Iterable

from detection.rewrites.endings import carry_over
from detection.rewrites.original import Original
from detection.syntax.inflection import kind_of, lexemes_of
from translation.text.spans import Span
from translation.text.words import Lexeme

_NOMINAL = ("名詞", "代名詞", "接頭辞", "接尾辞")
_SET_PHRASE = re.compile("(?:ます|ました|です|でした)$")
# What a careless seam leaves: three or more characters twice running, or a doubled ている or ておく.
_STUTTER = re.compile(r"(.{3,})\1|[てで]い[てで]い|[てで]お[いっ]ておく")


def substitute(original: Original, start: int, old: str, new: str) -> tuple[Span, str] | None:
    """Find where `old` stands at `start`, and what to write there. Both are given in their dictionary forms."""
    found, end = None, start + len(old)
    if "fixed" not in (kind_of(old), kind_of(new)):
        found = carry_over(original.text, original.words, start, old, new)
    elif original.text.startswith(old, start) and end in original.boundaries:
        # 率直な can replace 忌憚のない only before a noun.
        found = (Span(start, end), new) if kind_of(old) == "fixed" or original.after(end).pos in _NOMINAL else None
    if (
        found
        and _fits_before(original, found[0], old, new)
        and _fits_after(original, found[0], old, new)
        and not _repeats_neighbour(original, found[0], old, new)
    ):
        span, replacement = found
        seam = original.text[max(span.start - 4, 0) : span.start] + replacement + original.text[span.end : span.end + 4]
        if replacement != span.of(original.text) and (not _STUTTER.search(seam) or _STUTTER.search(original.text)):
            return found
    return None


def doubles_object(original: Original, span: Span, old: str, new: str) -> bool:
    """Tell whether the new words bring an object to a verb that has one, or to a passive."""
    is_passive = original.after(span.end).lemma in ("れる", "られる") or span.of(original.text).endswith(
        ("され", "られ")
    )
    return (
        (is_passive or "を" in original.cases(span))
        and _has_object(lexemes_of(new))
        and not _has_object(lexemes_of(old))
    )


def _repeats_neighbour(original: Original, span: Span, old: str, new: str) -> bool:
    """Tell whether the new words say again what the phrase on either side says, as in とても忙しいほど忙しい."""
    inside = original.phrases_in(span)
    phrases = original.tree.phrases[max(inside.start - 1, 0) : inside.stop + 1]
    around = [word.lexeme for phrase in phrases for word in phrase.words if not span.start <= word.start < span.end]
    return not (_content(lexemes_of(new)) - _content(lexemes_of(old))).isdisjoint(_content(around))


def _content(lexemes: Iterable[Lexeme]) -> set[str]:
    worded = (each for each in lexemes if not (each.is_function or each.is_punctuation or each.pos == "接頭辞"))
    return {each.lemma for each in worded if each.subpos != "非自立可能"}


def _fits_before(original: Original, span: Span, old: str, new: str) -> bool:
    before, opening = original.before(span.start), original.after(span.start)
    if opening.is_function:
        return True
    is_in_phrase = span.start > 0 and original.phrase_at(span.start - 1) == original.phrase_at(span.start)
    if before.pos == "接頭辞" or (is_in_phrase and before.pos in _NOMINAL and opening.pos in (*_NOMINAL, "形状詞")):
        return False  # the end of a compound
    if before.pos == "動詞" and before.form.startswith("連用形") and opening.pos in ("動詞", "形容詞"):
        return False
    if _modifies_noun(before) and opening.pos in (*_NOMINAL, "形状詞") and not _opens_with_noun(lexemes_of(new), new):
        return False  # 大人の気を引く cannot become 大人の注目させる
    cases = original.cases(span)
    if _SET_PHRASE.search(old) and not cases.isdisjoint({"を", "に", "の", "が", "と", "ほど"}):
        return False
    return not doubles_object(original, span, old, new)


def _fits_after(original: Original, span: Span, old: str, new: str) -> bool:
    last, after = original.before(span.end), original.after(span.end)
    if kind_of(old) != "fixed":
        # A degree is given by an image, such as 猫の手も借りたいほど, and not by what the image means.
        return after.lemma not in ("ほど", "くらい") or not any(each.is_function for each in lexemes_of(old)[:-1])
    if last.pos not in _NOMINAL:
        return last.lemma != "て" or after.subpos != "非自立可能"  # 棚においてある holds no において
    if after.lemma in ("為る", "出来る", "致す", "下さる", "頂く"):
        return False  # the noun is a verb here
    # The parser may cut a compound in two, and a noun phrase cannot be the first half of one.
    is_apart = original.phrase_at(span.end) != original.phrase_at(span.end - 1) and "の" not in new[:-1]
    return after.pos not in _NOMINAL or is_apart


def _modifies_noun(lexeme: Lexeme) -> bool:
    return (
        lexeme.pos == "連体詞" or lexeme.form.startswith("連体形") or (lexeme.lemma, lexeme.subpos) == ("の", "格助詞")
    )


def _opens_with_noun(lexemes: tuple[Lexeme, ...], text: str) -> bool:
    if kind_of(text) == "fixed" and lexemes[-1].pos in _NOMINAL:
        return True
    return lexemes[0].pos in _NOMINAL and any(lexeme.subpos == "格助詞" for lexeme in lexemes[1:3])


def _has_object(lexemes: tuple[Lexeme, ...]) -> bool:
    return any(lexeme.lemma == "を" for lexeme in lexemes)
