"""A JMdict entry's English gloss, put through the engine: plain Japanese for what no Japanese dictionary explains."""

from collections.abc import Iterator, Mapping

from detection.lexicon.jmdict import JMdict
from detection.rewrites.edit import Edit
from detection.rewrites.english import stems
from detection.rewrites.terms import JapaneseTerm, cited, plays
from detection.syntax.inflection import kind_of, lexemes_of
from translation.text.words import Lexeme

GLOSSES = 3
FAMILIAR = 0.5
CONFIDENCE = 0.55


def glosses_to_translate(term: JapaneseTerm) -> list[str]:
    """Choose the glosses that are worth translating back.

    A familiar word's gloss would only come back as that word or a synonym.
    """
    is_hard = term.is_phrase or all(entry.familiarity < FAMILIAR for entry in term.entries)
    return [gloss for sense in term.senses()[:1] for gloss in sense.glosses[:GLOSSES]] if is_hard else []


def from_glosses(term: JapaneseTerm, japanese: Mapping[str, str], jmdict: JMdict) -> Iterator[Edit]:
    for gloss in glosses_to_translate(term):
        phrase = japanese[gloss].strip("。. ").removesuffix("こと" if term.role != "noun" else "")
        if phrase and _renders(phrase, gloss, term, jmdict) and (new := cited(phrase, term.role)):
            yield from term.edit(new, "gloss", CONFIDENCE, term.senses()[0].glosses)


def _renders(phrase: str, gloss: str, term: JapaneseTerm, jmdict: JMdict) -> bool:
    """Tell whether a phrase says just what the gloss does.

    An engine invents freely on a fragment, so their words must answer to each other both ways.
    """
    content = [
        lexeme for lexeme in lexemes_of(phrase) if not lexeme.is_function and lexeme.lemma not in ("為る", "成る")
    ]
    meanings = [_meanings(lexeme, jmdict) & stems(gloss) for lexeme in content]
    if not content or not all(meanings) or frozenset().union(*meanings) != stems(gloss):
        return False
    last = jmdict.entries(content[-1].base)[0].senses[0]
    return kind_of(phrase) != "fixed" or plays(last, term.role)


def _meanings(lexeme: Lexeme, jmdict: JMdict) -> frozenset[str]:
    senses = [sense for entry in jmdict.entries(lexeme.base)[:1] for sense in entry.senses[:2]]
    return stems(" ".join(gloss for sense in senses for gloss in sense.glosses))
