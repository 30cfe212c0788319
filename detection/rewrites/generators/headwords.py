"""A phrase replaced by the word that it defines: the paper's def-to-lex knowledge."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detection.lexicon.classes import WordClasses
from detection.lexicon.definitions import defining_lemmas
from detection.lexicon.dictionary import Dictionary
from detection.measures.generalisation import assign_classes
from detection.measures.ngrams import c_measure, tree_grams
from detection.rewrites.edit import Edit
from detection.rewrites.english import stems
from detection.rewrites.generators.definitions import predicate_in
from detection.rewrites.terms import JapaneseTerm, cited, plays
from detection.syntax.inflection import forms, lexemes_of
from translation.text.jmdict import JMdict
from translation.text.words import Lexeme

TOP_PAIRS = 100


class Pair(NamedTuple):
    similarity: float
    shared_words: int
    term: JapaneseTerm
    entry: str
    definition: str
    is_own: bool


def headwords(terms: Sequence[JapaneseTerm], dictionary: Dictionary, classes: WordClasses) -> Iterator[Edit]:
    phrases = [term for term in terms if _is_dependency(term)]
    for pair in similar_definitions(phrases, dictionary, classes):
        term = pair.term
        # 魚を釣る人 is as like 魚を釣る as 魚を釣ること is, but says more.
        if _content(predicate_in(pair.definition)) == _content(term.citation) and (new := cited(pair.entry, term.role)):
            # The WordNet lists many spellings and words that nobody uses.
            entries = dictionary.jmdict.entries(pair.entry)[:1]
            senses = [entry.senses[0] for entry in entries if entry.is_common and entry.headword == pair.entry]
            if pair.is_own:
                yield from term.edit(new, "headword", 1.0)
            elif senses and senses[0].is_neutral and plays(senses[0], term.role):
                yield from term.edit(new, "headword", 0.4 + 0.3 * pair.similarity, senses[0].glosses)
    for term in phrases:
        yield from _compounds(term, dictionary.jmdict)


def similar_definitions(phrases: Sequence[JapaneseTerm], dictionary: Dictionary, classes: WordClasses) -> list[Pair]:
    """Find the pairs of a phrase and a definition with the highest C-measure.

    On a tie, those with more of the phrase's words win.
    """
    pairs = []
    for term in phrases:
        ours = lexemes_of(term.citation)
        lemmas = defining_lemmas(ours)
        for source in dictionary.monolingual:
            for sense in source.senses_defined_with(lemmas):
                for definition in source.definitions(sense):
                    if similarity := _similarity(ours, lexemes_of(definition), classes):
                        is_own = source is dictionary.own
                        entries = source.entries(sense)
                        pairs += [Pair(similarity, len(lemmas), term, entry, definition, is_own) for entry in entries]
    return sorted(pairs, key=lambda pair: pair[:2], reverse=True)[:TOP_PAIRS]


def _is_dependency(term: JapaneseTerm) -> bool:
    """Tell whether the term is two neighbouring phrases, which nearly always form a dependency even where the parser
    sees none.
    """
    return len(term.phrases) in (2, 3) and term.original.after(term.start).pos != "接頭辞"


def _content(text: str) -> list[str]:
    """List all of a text's lemmas, since case and negation matter as much as the words do."""
    return [lexeme.lemma for lexeme in lexemes_of(text) if not lexeme.is_punctuation]


def _similarity(phrase: Sequence[Lexeme], definition: Sequence[Lexeme], classes: WordClasses) -> float:
    """Score a phrase against a definition, unparsed: in so short a text each word depends on the next."""
    sides = ([classes.of(lexeme) for lexeme in side if not lexeme.is_punctuation] for side in (phrase, definition))
    return c_measure(*(tree_grams(labels, [*range(1, len(labels)), None]) for labels in assign_classes(*sides)))


def _compounds(term: JapaneseTerm, jmdict: JMdict) -> Iterator[Edit]:
    """Turn 魚を釣る into 魚釣りする, if JMdict has that noun and it keeps the verb's meaning, unlike 手合わせ."""
    noun, _, verb = term.citation.partition("を")
    if stem := forms(verb).get("stem"):
        meanings = {stems(gloss) for entry in jmdict.entries(verb)[:1] for gloss in entry.senses[0].glosses}
        for entry in jmdict.entries(noun + stem[0])[:1]:
            if stems(entry.senses[0].glosses[0]) in meanings and plays(entry.senses[0], "noun"):
                yield from term.edit(f"{noun}{stem[0]}する", "headword", 0.75, entry.senses[0].glosses)
