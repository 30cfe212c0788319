"""English word forms, by rule and by a short list of exceptions. No model is needed."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
ENGLISH: dict[str, frozenset[str]] = {name: frozenset(listed.split()) for name, listed in _LISTS.items()}
FUNCTION_WORDS = frozenset().union(
    *(ENGLISH[name] for name in ("determiners", "pronouns", "prepositions", "auxiliaries", "conjunctions"))
)

_PASTS = {base: pasts for base, *pasts in (verb.split(",") for verb in ENGLISH["irregular_verbs"])}
_PLURALS = dict(noun.split(",") for noun in ENGLISH["irregular_nouns"])
_BASES = {
    **{past: base for base, pasts in _PASTS.items() for past in pasts if past != "bit"},
    **{plural: base for base, plural in _PLURALS.items() if plural != "bases"},
    **dict.fromkeys(["am", "is", "are", "was", "were", "been", "being", "'m", "'re"], "be"),
    **dict.fromkeys(["has", "having", "'ve"], "have"),
    **dict.fromkeys(["does", "doing"], "do"),
    **dict.fromkeys(["goes", "going", "gonna"], "go"),
    **dict.fromkeys(["used", "using"], "use"),
    **{f"{base}d": base for base in ("agree", "disagree", "free", "guarantee")},
    **{"n't": "not", "'ll": "will", "wo": "will", "ca": "can", "'d": "would", "an": "a", "gotten": "get"},
}
_ENDING = re.compile(r"(?<=\w\w)(?:ie[sd]|ying)$|(?<=\w{3})(?:(?<!e)ed|ings?|(?<![siu])s)$")
_UNSTABLE_END = re.compile(r"(?<=\w{3})e$|(?<=\w\w)y$|(?<=\w([b-df-hj-np-tv-z]))\1e?$")
_SHORT_SYLLABLE = re.compile("(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
_VOWEL_SOUND = re.compile(r"(?!uni[^mn]|us[aeu]|ut[ei]|eu|one\b|once)[aeiou]|hour|honest|hono|heir", re.IGNORECASE)


def is_function_word(word: str) -> bool:
    return _base(word) in FUNCTION_WORDS


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """Return a root that all of a word's inflections share. It is not always a word: "make" and "making" give "mak"."""
    base = _base(word)
    if base in FUNCTION_WORDS:
        return base
    short = _UNSTABLE_END.sub("", _ENDING.sub("", base))
    return f"{short}-" if short in FUNCTION_WORDS else short  # "note" is not "not"


def inflected(base: str, tag: str) -> str:
    """Return the form that a Penn Treebank tag names. It does not handle "be", which also needs its subject."""
    if tag in ("VBD", "VBN"):
        return _PASTS[base][0 if tag == "VBD" else -1] if base in _PASTS else _suffixed(base, "ed")
    if tag == "VBG":
        return _suffixed(base, "ing")
    if tag == "NNS" and (base in _PLURALS or base in ENGLISH["uncountable"]):
        return _PLURALS.get(base, base)
    if tag not in ("VBZ", "NNS"):
        return base
    if base == "have":
        return "has"
    if re.search("(?:[sxz]|[cs]h|[dg]o)$", base):
        return f"{base}es"
    return re.sub("(?<=[^aeiou])y$", "ie", base) + "s"


def article_for(text: str) -> str:
    return "an" if _VOWEL_SOUND.match(text) else "a"


def _base(word: str) -> str:
    plain = word.casefold().replace("’", "'")
    return _BASES.get(plain, plain)


def _suffixed(base: str, ending: str) -> str:
    if _SHORT_SYLLABLE.fullmatch(base) or base in ENGLISH["doubling"]:
        return base + base[-1] + ending
    if ending == "ed":
        return re.sub("(?<=[^aeiou])y$", "i", base).removesuffix("e") + ending
    return re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", base)) + ending
