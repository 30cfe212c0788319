"""Whether a word in Latin letters spells a Japanese one."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from unicodedata import name

from detection.measures.meaning.vocabulary import plain_letters

# Unicode names the kana in the Kunrei system, so Hepburn's spellings are turned into that.
_KUNREI = {"shi": "si", "chi": "ti", "tsu": "tu", "fu": "hu", "ji": "zi", "sh": "sy", "ch": "ty", "j": "zy"}
_HEPBURN = re.compile("|".join(_KUNREI))
_KANA_NAME = re.compile(r"(?:HIRAGANA|KATAKANA) LETTER (SMALL )?([A-Z]+)")
_LENGTHENED = re.compile(r"(?<=o)(?:u|h(?![aiueoy]))|(?<=(.))\1")
_UNVOICED = str.maketrans("gzdbpl", "ksthhr")  # 山崎 is Yamasaki as often as Yamazaki
_CONSONANT_CLASSES = str.maketrans("lvcqxfzjm", "rbkkkhsgn", "aiueoyw")
SHORTEST_PART = 4
LOAN_LIKENESS = 0.6


def spells(kana: str, word: str) -> bool:
    """Whole, or as a part of either: 名古屋 is in Nagoyashi."""
    ours, theirs = sound(kana).translate(_UNVOICED), _spelling(word).translate(_UNVOICED)
    shorter, longer = sorted((ours, theirs), key=len)
    return len(ours) > 1 and (ours == theirs or (len(shorter) >= SHORTEST_PART and shorter in longer))


def sounds_like(kana: str, word: str) -> bool:
    """A foreign name keeps little but its consonants: スミス and Smith."""
    ours, theirs = (text.translate(_CONSONANT_CLASSES) for text in (sound(kana), _spelling(word).replace("th", "s")))
    return bool(ours) and SequenceMatcher(None, ours, theirs).ratio() >= LOAN_LIKENESS


@lru_cache(maxsize=10_000)
def sound(kana: str) -> str:
    """Return a word's sound, or nothing unless it is all kana."""
    letters = ""
    for character in kana.replace("ー", ""):
        if not (letter := _KANA_NAME.fullmatch(name(character, ""))):
            return ""
        if not letter[1]:
            letters += letter[2].lower()
        elif letter[2] != "TU":
            letters = letters[:-1] + letter[2].lower()
    return _LENGTHENED.sub("", letters.replace("du", "zu"))


@lru_cache(maxsize=10_000)
def _spelling(word: str) -> str:
    letters = re.sub("m(?=[bmp])", "n", plain_letters(re.sub("['’]s?$|['’]", "", word)))
    return _LENGTHENED.sub("", _HEPBURN.sub(lambda found: _KUNREI[found[0]], letters))
