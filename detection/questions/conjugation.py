"""Replacing a predicate with another in the same form, so that tense, politeness and negation stay as they are."""

from functools import cache

from detection.questions.patterns import pattern
from detection.questions.sentence import Sentence
from detection.syntax.inflection import forms

_HUMBLE = {"humble": ("いたします", "polite"), "humble past": ("いたしました", "polite past")}
# These forms are only the start of a word, or look like another word, unless the right thing follows.
_ONLY_BEFORE = {
    "stem": "た[いくか]|つつ|ながら|そう|次第|ませ|、",
    "root": "<pause>|<bare_ending>",
    "imperative": "<pause>",
}


@cache
def spellings(citation: str) -> dict[str, str]:
    """Maps each way to write a predicate to the name of its form."""
    known = {spelling: name for name, spelt in reversed(list(forms(citation).items())) for spelling in spelt}
    if _has_humble_form(citation):
        known |= {citation[:-2] + ending: name for name, (ending, _) in _HUMBLE.items()}
    return known


def form_at(sentence: Sentence, start: int, citation: str) -> tuple[int, str] | None:
    """Returns the end and the name of the longest form of the predicate that is written at an offset."""
    found = [
        (end, name)
        for spelling, name in spellings(citation).items()
        if sentence.text.startswith(spelling, start)
        and (end := start + len(spelling)) in sentence.ending
        and pattern(_ONLY_BEFORE.get(name, "")).match(sentence.text, end)
    ]
    return max(found, default=None)


def inflected(citation: str, name: str, sentence: Sentence, end: int) -> str | None:
    """Returns the named form of a predicate, fitted to the words from `end` on, or None if it has no such form."""
    if name in _HUMBLE:
        ending, name = _HUMBLE[name]
        if _has_humble_form(citation):
            return citation[:-2] + ending
    known = forms(citation)
    if name in ("plain", "attributive", "explanatory", "root"):
        name = _joining_form(sentence, end) if citation.endswith("だ") else "plain"
    return known[name][0] if name in known else None


def _joining_form(sentence: Sentence, end: int) -> str:
    """An adjective has one form where だ has three: 暇だが, 暇な人 and 暇かも."""
    following = sentence.starting.get(end)
    if pattern("<pause>|<bare_ending>").match(sentence.text, end):
        return "root"
    if pattern("の|ん").match(sentence.text, end):
        return "explanatory"
    return "attributive" if following and not following.lexeme.is_function else "plain"


def _has_humble_form(citation: str) -> bool:
    return bool(pattern("[一-龥]{2}する$").search(citation))
