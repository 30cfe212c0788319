"""Telling one language from another by its characters."""

import re
from unicodedata import name

from translation.text.english import ENGLISH, is_function_word

KANA = "ぁ-ゖァ-ヺｦ-ｯｱ-ﾝ"
KANJI = "々〆\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = re.compile(f"[{KANA}]")
_KANJI = re.compile(f"[{KANJI}]")
_JAPANESE = re.compile(f"[{KANA}{KANJI}]")
_HANGUL = re.compile("[가-힣]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_CAPITALISED = re.compile(r"[A-Z][A-Za-z]*")
_WORD = re.compile(r"[^\W\d_]+")
# As Unicode's names for letters begin.
_LANGUAGES_BY_SCRIPT = {
    "LATIN": "en fr de es it pt nl sv da nb no fi pl cs sk hu ro hr sl et lv lt tr id ms vi tl ca eo",
    "CJK": "zh ja",
    "HANGUL": "ko",
    "CYRILLIC": "ru uk bg be mk mn",
    "GREEK": "el",
    "ARABIC": "ar fa ur",
    "HEBREW": "he",
    "THAI": "th",
    "DEVANAGARI": "hi mr ne",
}
_SCRIPTS = {language: script for script, listed in _LANGUAGES_BY_SCRIPT.items() for language in listed.split()}
LETTERS_A_SYLLABLE = 3
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)} | {ord("　"): ord(" ")}


def primary(language: str) -> str:
    """Return a tag's language alone, such as `en` for `en-GB`."""
    return language.partition("-")[0].casefold()


def script_of(language: str) -> str:
    """Return the name of a language's script, or nothing if it is not known."""
    return _SCRIPTS.get(primary(language), "")


def is_written_in(text: str, language: str) -> bool:
    """Tell by its script whether a text is in a language.

    Languages that share a script are not told apart, except English from its larger neighbours.
    """
    if primary(language) == "ja":
        return is_japanese(text)
    script = script_of(language)
    if script != "LATIN" or _HIRAGANA.search(text):
        text = _CAPITALISED.sub("", text)  # names in Latin letters turn up in every language
    if script == "CJK" and _HIRAGANA.search(text):
        return False
    balance = 0
    for letter in filter(str.isalpha, text):
        own = name(letter, "").removeprefix("FULLWIDTH ").partition(" ")[0]
        is_syllable = own == "HANGUL" or bool(_JAPANESE.match(letter))
        is_ours = own == script if script else not is_syllable
        balance += (1 if is_ours else -1) * (LETTERS_A_SYLLABLE if is_syllable else 1)
    return balance > 0 and not (primary(language) == "en" and _is_other_than_english(text))


def _is_other_than_english(text: str) -> bool:
    found = _WORD.findall(text.casefold())
    foreign = sum(word in ENGLISH["foreign"] for word in found)
    return foreign > 1 and foreign > sum(map(is_function_word, found))


def is_japanese(text: str) -> bool:
    if _KANA.search(text):
        return True
    kanji = _KANJI.findall(text)
    # One form that Japanese lacks may be a name (𠮷田); more, with no kana, is Chinese.
    foreign = sum(not character.encode("cp932", "ignore") for character in kanji)
    return bool(kanji) and foreign < 2 and not _HANGUL.search(text)


def holds_japanese(translation: str, language: str) -> bool:
    """Tell whether Japanese was left in a translation. Chinese shares the kanji, so only kana count there."""
    return bool((_KANA if language.startswith("zh") else _JAPANESE).search(translation))


def is_spaced(language: str) -> bool:
    """Tell whether the language puts a space between sentences."""
    return not language.startswith(("ja", "zh"))


def narrowed(text: str) -> str:
    """Return the text with ＡＢ１２（） as AB12(). Unlike NFKC, this leaves every offset as it was."""
    return text.translate(_NARROW)


def letters_of(text: str) -> str:
    """Return a text's letters and digits, without spaces or punctuation."""
    return "".join(filter(str.isalnum, text))
