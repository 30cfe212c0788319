"""From BCP 47 tags to the codes and names that services expect."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint


class Language(NamedTuple):
    name: str
    three_letters: str


LANGUAGES = {
    "af": Language("Afrikaans", "afr"),
    "ar": Language("Arabic", "ara"),
    "be": Language("Belarusian", "bel"),
    "bg": Language("Bulgarian", "bul"),
    "bn": Language("Bengali", "ben"),
    "ca": Language("Catalan", "cat"),
    "cs": Language("Czech", "ces"),
    "da": Language("Danish", "dan"),
    "de": Language("German", "deu"),
    "el": Language("Greek", "ell"),
    "en": Language("English", "eng"),
    "eo": Language("Esperanto", "epo"),
    "es": Language("Spanish", "spa"),
    "eu": Language("Basque", "eus"),
    "fi": Language("Finnish", "fin"),
    "fr": Language("French", "fra"),
    "gl": Language("Galician", "glg"),
    "he": Language("Hebrew", "heb"),
    "hi": Language("Hindi", "hin"),
    "hu": Language("Hungarian", "hun"),
    "id": Language("Indonesian", "ind"),
    "is": Language("Icelandic", "isl"),
    "it": Language("Italian", "ita"),
    "ja": Language("Japanese", "jpn"),
    "ko": Language("Korean", "kor"),
    "mk": Language("Macedonian", "mkd"),
    "ms": Language("Malay", "zlm"),
    "my": Language("Burmese", "mya"),
    "nb": Language("Norwegian Bokmål", "nob"),
    "ne": Language("Nepali", "nep"),
    "nl": Language("Dutch", "nld"),
    "nn": Language("Norwegian Nynorsk", "nno"),
    "oc": Language("Occitan", "oci"),
    "pl": Language("Polish", "pol"),
    "pt": Language("Portuguese", "por"),
    "ro": Language("Romanian", "ron"),
    "ru": Language("Russian", "rus"),
    "sl": Language("Slovenian", "slv"),
    "sv": Language("Swedish", "swe"),
    "th": Language("Thai", "tha"),
    "tl": Language("Tagalog", "tgl"),
    "tr": Language("Turkish", "tur"),
    "uk": Language("Ukrainian", "ukr"),
    "ur": Language("Urdu", "urd"),
    "vi": Language("Vietnamese", "vie"),
    "zh": Language("Chinese", "zho"),
}
VARIANT_NAMES = {
    "en-gb": "British English",
    "pt-br": "Brazilian Portuguese",
    "pt-pt": "European Portuguese",
    "zh": "Simplified Chinese",
    "zh-hant": "Traditional Chinese",
}


def subtags(tag: str) -> list[str]:
    """Return the tag's parts in lower case. A tag goes into prompts and file names, so nothing else gets through."""
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}", tag):
        raise EngineError("language", Complaint.BAD_TAG.about(tag=repr(tag)))
    return re.sub(r"^zh-(?=(tw|hk|mo)\b)", "zh-hant-", tag.lower()).split("-")


def closest_code(tag: str, codes: Mapping[str, str]) -> str:
    """Return the entry for the longest start of the tag that has one, or else the bare language."""
    parts = subtags(tag)
    starts = ("-".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((codes[start] for start in starts if start in codes), parts[0])


def english_name(tag: str) -> str:
    return closest_code(tag, {code: language.name for code, language in LANGUAGES.items()} | VARIANT_NAMES)


def three_letter_code(tag: str) -> str:
    return closest_code(tag, {code: language.three_letters for code, language in LANGUAGES.items()})
