"""Finds what a parsed sentence leaves open. It calls no engine and parses nothing, so it costs almost no time."""

import hashlib
import tomllib
from collections.abc import Callable, Iterable
from functools import cache

from detection.questions.expressions import listed_expressions
from detection.questions.patterns import LEXICON
from detection.questions.question import Question
from detection.questions.rules import actors, antecedents, modifiers, numeric_dates, rareru
from detection.questions.sentence import Sentence
from detection.syntax.tree import Tree
from translation.text.scripts import primary

RULES_VERSION = 1  # raise it when a change to the code changes what is asked or assumed
MOST_QUESTIONS = 3  # for one sentence; answering them brings up any that are left

_RULES: dict[str, tuple[Callable[[Sentence], Iterable[Question]], ...]] = {
    "ja": (
        antecedents.pronouns,
        antecedents.reflexives,
        rareru.rareru,
        actors.unnamed_actors,
        actors.unnamed_feelers,
        actors.doers_or_receivers,
        actors.companions,
        modifiers.modifiers_of_two_nouns,
        modifiers.shared_nouns,
        modifiers.mixed_lists,
        modifiers.times_of_two_verbs,
    ),
    "en": (numeric_dates.numeric_dates,),
}


@cache
def signature() -> str:
    """Return a version that changes whenever some sentence's questions or assumptions can, and not with a comment."""
    lexicon = repr([tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(LEXICON.rglob("*.toml"))])
    return f"{RULES_VERSION}-{hashlib.sha256(lexicon.encode()).hexdigest()[:8]}"


def questions_in(tree: Tree, language: str) -> list[Question]:
    """Returns the questions in sentence order. None overlap, and none is about quoted words, which are another's."""
    language = primary(language)
    if language not in _RULES:
        return []
    sentence = Sentence(tree)
    found = [each for rule in _RULES[language] for each in rule(sentence)]
    found += sorted(listed_expressions(sentence, language), key=lambda each: each["start"] - each["end"])
    kept: list[Question] = []
    for each in found:
        overlaps = any(each["start"] < other["end"] and other["start"] < each["end"] for other in kept)
        if not overlaps and not sentence.is_quoted(each["start"]):
            kept.append(each)
    return sorted(kept[:MOST_QUESTIONS], key=lambda each: each["start"])
