"""How formally a Japanese sentence speaks. A rewrite must speak in the same way."""

from collections.abc import Sequence
from typing import NamedTuple

from detection.rewrites.mood import mood_of
from detection.rewrites.word_lists import WORDS
from detection.syntax.inflection import lexemes_of
from translation.text.words import Lexeme

ONE_PREDICATE = 4  # honorific words no further apart than this belong to one predicate, as in お送りさせていただく


class Register(NamedTuple):
    is_polite: bool  # it has です, ます or ください
    honorifics: int  # its humble and respectful predicates


def register_of(text: str) -> Register:
    lexemes = lexemes_of(text)
    places = [at for at in range(len(lexemes)) if _is_honorific(lexemes, at)]
    honorifics = sum(number == 0 or at - places[number - 1] > ONE_PREDICATE for number, at in enumerate(places))
    return Register(mood_of(lexemes).is_polite, honorifics)


def keeps_register(old: str, new: str) -> bool:
    """Tell whether a rewrite is as polite as the sentence, loses no honorific, and brings none into plain speech."""
    ours, theirs = register_of(old), register_of(new)
    if ours.is_polite != theirs.is_polite:
        return False
    return theirs.honorifics >= ours.honorifics if ours.is_polite else theirs.honorifics == ours.honorifics


def _is_honorific(lexemes: Sequence[Lexeme], at: int) -> bool:
    lexeme, following = lexemes[at], [each.lemma for each in lexemes[at + 2 : at + 4]]
    if lexeme.lemma == "御" and lexeme.pos == "接頭辞":
        return following[:1] in (["下さる"], ["為る"], ["願う"], ["出来る"]) or following == ["に", "成る"]
    if lexeme.lemma == "下さる":
        return not lexeme.form.startswith("命令形")  # a bare ください is merely polite
    if lexeme.lemma == "為さる":
        return lexemes[at - 1].lemma != "御免"
    return lexeme.lemma in WORDS["honorific_words"] or lexeme.base == "おる"
