"""Keeping a name by writing its reading in Latin letters, which every engine copies."""

import re
from collections.abc import Iterator

from detection.measures.meaning.romaji import sounds_like, spells
from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from translation.text.jmdict import JMdict
from translation.text.scripts import is_japanese
from translation.text.spans import Span
from translation.text.words import Word

CONFIDENCE = 0.9
MOST_READINGS = 3
_TITLE = re.compile("さん|様|さま|氏|君|くん|ちゃん|先生|[部課社係]長|主任|と申|でございます")
_KATAKANA = re.compile("[ァ-ヺー]")
_ROMANISED = re.compile("[A-Z][a-z']+")
_LONG_VOWEL = re.compile("(?<=o)[ou](?![aiueo])|(?<=u)u")  # passports write Sato for さとう
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def kept_names(original: Original, jmdict: JMdict) -> Iterator[Edit]:
    """Offer the readings of each name that the translation lacks, or that the writer selected."""
    for word in original.words:
        span = Span(word.start, word.end)
        if _is_name(original, word) and (original.selection or not _is_translated(original, word, jmdict)):
            for place, reading in enumerate(_readings(span.of(original.text), word.lexeme.lemma, jmdict)):
                yield Edit(span, reading, "name", CONFIDENCE, choice=place)


def _is_translated(original: Original, word: Word, jmdict: JMdict) -> bool:
    name, kana = original.text[word.start : word.end], word.lexeme.lemma
    listed = set(map(_shortened, jmdict.names(name)))
    return any(
        _shortened(each) in listed or spells(kana, each) or (name == kana and sounds_like(kana, each))
        for each in _ROMANISED.findall(original.analysis["translation"])
    )


def _is_name(original: Original, word: Word) -> bool:
    lexeme, before, after = word.lexeme, original.before(word.start), original.after(word.end)
    if not is_japanese(lexeme.base) or lexeme.pos != "名詞" or before.pos == "接頭辞":
        return False
    if lexeme.subpos != "固有名詞":
        return original.selection == (word.start, word.end) and len(lexeme.base) == 1  # 森 or 東 may be somebody
    # The analyser cuts a name that it does not know into pieces, and a piece has no reading of its own.
    name = original.text[word.start : word.end]
    neighbours = [each.base for each in (before, after) if each.pos == "名詞"]
    touching = [each for each in neighbours if each + name in original.text or name + each in original.text]
    if any(len(name) == 1 or len(each) == 1 or (_KATAKANA.match(each) and _KATAKANA.match(name)) for each in touching):
        return False
    is_titled = bool(_TITLE.match(original.text, word.end))
    is_in_compound = "普通名詞" in (before.subpos, after.subpos) or after.pos == "接尾辞"
    return is_titled or (lexeme.detail == "人名" and not is_in_compound)


def _readings(name: str, kana: str, jmdict: JMdict) -> list[str]:
    """List a name's spellings in Latin letters. The one that the analyser reads it as comes first.

    JMnedict does not say which of many readings are rare, so the others are given only if they are few.
    """
    listed = [each for each in jmdict.names(name) if _ROMANISED.fullmatch(each)]
    if name == kana:
        return listed[:MOST_READINGS]  # a foreign name, such as Smith for スミス
    likeliest = [each for each in jmdict.names(kana.translate(_HIRAGANA)) if each in listed][:1]
    return list(dict.fromkeys(map(_shortened, likeliest + listed * (len(listed) <= MOST_READINGS))))


def _shortened(reading: str) -> str:
    return _LONG_VOWEL.sub("", reading.replace("'", ""))
