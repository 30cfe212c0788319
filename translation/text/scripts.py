"""Telling Japanese from other text by its characters."""

import re

KANA = "ぁ-ゖァ-ヺｦ-ｯｱ-ﾝ"
KANJI = "々〆\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = re.compile(f"[{KANA}]")
_KANJI = re.compile(f"[{KANJI}]")
_JAPANESE = re.compile(f"[{KANA}{KANJI}]")
_HANGUL = re.compile("[가-힣]")


def is_japanese(text: str) -> bool:
    if _KANA.search(text):
        return True
    kanji = _KANJI.findall(text)
    # One form that Japanese lacks may be a name (𠮷田); more, with no kana, is Chinese.
    foreign = sum(not character.encode("cp932", "ignore") for character in kanji)
    return bool(kanji) and foreign < 2 and not _HANGUL.search(text)


def holds_japanese(translation: str, language: str) -> bool:
    """Whether Japanese was left in a translation. Chinese shares the kanji, so only kana count there."""
    return bool((_KANA if language.startswith("zh") else _JAPANESE).search(translation))


def is_spaced(language: str) -> bool:
    """Whether the language puts a space between sentences."""
    return not language.startswith(("ja", "zh"))
