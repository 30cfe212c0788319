"""Furigana: the readings that a writer adds to kanji, in brackets or as HTML ruby. They are not words of the text."""

import re
import threading
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any
from unicodedata import normalize

from translation.text.scripts import KANJI
from translation.text.spans import Span, merged

_BRACKETS = ("（）", "()", "（)", "(）", "《》", "〈〉", "［］", "[]", "【】", "〔〕", "｛｝", "{}", "＜＞", "<>", "≪≫")
_READING = "[ぁ-ゖァ-ヺーｦ-ﾟ][ぁ-ゖァ-ヺーｦ-ﾟ・ 　]{0,40}"
_BRACKETED = re.compile(
    "[ 　]?(?:" + "|".join(f"{re.escape(pair[0])}{_READING}{re.escape(pair[1])}" for pair in _BRACKETS) + ")"
)
_RUBY = re.compile(r"<ruby\b[^<>]*>(?:(?!</?ruby).){0,400}?<rt\b(?:(?!</?ruby).){0,400}</ruby>", re.IGNORECASE)
# The end tags of rt and rp are optional in HTML.
_RUBY_PART = re.compile(r"<(r[tp])\b[^<>]*>[^<]*(?:</\1>)?|</?(?:ruby|rb|rtc)\b[^<>]*>", re.IGNORECASE)
# Aozora Bunko's notation marks where the word starts, as in ｜在留《ざいりゅう》.
_WORD_MARK = re.compile(rf"[|｜](?=[{KANJI}ぁ-ー]{{1,20}}$)")
_HAS_KANJI = re.compile(f"[{KANJI}]")
_FIGURES = str.maketrans("123456789", "一二三四五六七八九")
_LARGE_KANA = str.maketrans("ぁぃぅぇぉゃゅょづぢ", "あいうえおやゆよずじ")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# How far before and after a bracket its word may reach, in characters.
WORD_REACH = 16
ENDING_REACH = 4
READING_FIELD = 17
_tagger_lock = threading.Lock()


def furigana(text: str) -> list[Span]:
    """Return the stretches to leave out so that only the words remain: each reading, with its brackets or tags.

    Kana in brackets count only if they spell what stands before them, so the aside in 果物（りんご） stays.
    """
    spans = [Span(*part.span()) for ruby in _RUBY.finditer(text) for part in _RUBY_PART.finditer(text, *ruby.span())]
    for found in _BRACKETED.finditer(text):
        start, end = found.span()
        before = _BRACKETED.sub("", text[max(start - 4 * WORD_REACH, 0) : start])[-WORD_REACH:]
        after = _BRACKETED.sub("", text[end : end + 4 * ENDING_REACH])[:ENDING_REACH]
        if _HAS_KANJI.search(before) and _is_reading(found[0].strip()[1:-1], before, after):
            spans.append(Span(start, end))
            if "《" in found[0] and (mark := _WORD_MARK.search(text, max(start - WORD_REACH, 0), start)):
                spans.append(Span(*mark.span()))
    return merged(spans)


@lru_cache(maxsize=10_000)
def _is_reading(kana: str, before: str, after: str) -> bool:
    before = re.sub(r"\s", "", normalize("NFKC", before)).translate(_FIGURES)
    readings = _readings(before + after)

    @cache
    def spells(sounds: str, end: int, has_kanji: bool) -> bool:
        """Say whether the sounds can be read off the text that ends here."""
        if not sounds or not end:
            return not sounds and has_kanji
        last = _sounds(before[end - 1])
        if last.isdigit() or (has_kanji and last in "一二三四五六七八九"):
            return has_kanji  # a figure has too many readings to list
        if sounds.endswith(last) and spells(sounds.removesuffix(last), end - 1, has_kanji):
            return True
        return any(
            sounds.endswith(reading) and spells(sounds.removesuffix(reading), start, True)
            for start in range(end)
            for reading in readings.get(before[start:end], ())
        )

    return spells(_sounds(re.sub(r"[\s・]", "", kana)), len(before), False)


def _readings(text: str) -> dict[str, set[str]]:
    """Return every reading that the dictionary has for any word in the text, less the kana that the word ends with."""
    with _tagger_lock:
        lines = _tagger().parse(text).splitlines()
    readings: dict[str, set[str]] = defaultdict(set)
    for line in lines:
        written, _, reading = line.partition("\t")
        sounds = _sounds(reading)
        while written and sounds.endswith(ending := _sounds(written[-1])):
            written, sounds = written[:-1], sounds.removesuffix(ending)
        if sounds and _HAS_KANJI.search(written):
            # がく is clipped in がっこう.
            readings[written] |= {sounds, re.sub("(?<=.)[つちくき]$", "っ", sounds)}
    return readings


def _sounds(kana: str) -> str:
    """Return hiragana without voicing, which changes inside a compound."""
    plain = normalize("NFKC", kana).translate(_HIRAGANA).translate(_LARGE_KANA)
    return re.sub("[\u3099\u309a]", "", normalize("NFD", plain)) or kana


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # It lists every word that it could see in a text, not only those of the best analysis.
    output = rf'--all-morphs -O "" -F "%m\t%f[{READING_FIELD}]\n" -U "%m\n"'
    return fugashi.GenericTagger(f'-r "{unidic_lite.DICDIR}/mecabrc" -d "{unidic_lite.DICDIR}" {output}')
