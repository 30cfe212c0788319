"""Every generator for Japanese, run over a batch of sentences."""

from collections.abc import Iterator, Sequence

from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.edit import Edit, each_and_all
from detection.rewrites.english import mentions
from detection.rewrites.generators.accepted import Accepted
from detection.rewrites.generators.compounds import opened_compounds
from detection.rewrites.generators.definitions import definitions, own_definitions
from detection.rewrites.generators.glosses import from_glosses, glosses_to_translate
from detection.rewrites.generators.headwords import headwords
from detection.rewrites.generators.omissions import omissions
from detection.rewrites.generators.particles import dropped_particles
from detection.rewrites.generators.plain import plain_wording
from detection.rewrites.generators.proposals import AskChat, back_translation, from_chat
from detection.rewrites.generators.punctuation import punctuation
from detection.rewrites.generators.shortening import shortenings
from detection.rewrites.generators.splitting import splits
from detection.rewrites.generators.synonyms import own_synonyms, synonyms, variants
from detection.rewrites.passage import Passage
from detection.rewrites.phrasebook import phrasebook
from detection.rewrites.terms import JapaneseTerm, terms
from translation.engines.translator import Translator


class Proposer:
    def __init__(
        self,
        translator: Translator,
        dictionary: Dictionary,
        classes: WordClasses,
        *,
        is_english: bool,
        accepted: Sequence[tuple[str, str]],
        ask_chat: AskChat | None,
    ) -> None:
        self._translator = translator
        self._dictionary = dictionary
        self._classes = classes
        self._is_english = is_english
        self._accepted = Accepted(accepted)
        self._ask_chat = ask_chat

    def propose(self, passages: list[Passage]) -> dict[Passage, list[Edit]]:
        edits: dict[Passage, list[Edit]] = {}
        found: list[JapaneseTerm] = []
        for passage in passages:
            idioms = phrasebook("glossary", "glossary", 0.9).edits(passage, self._dictionary.jmdict)
            own = list(terms(passage, self._dictionary.jmdict, [idiom.span for idiom in idioms]))
            edits[passage] = [*each_and_all(passage.text, idioms), *self._by_rule(passage), *self._by_dictionary(own)]
            found += own
        # The engine is known to translate from English only if that is the target.
        if self._is_english:
            hard = [term for term in found if not self._came_through(term)]
            glosses = [gloss for term in hard for gloss in glosses_to_translate(term)]
            translations = self._translator.translate(glosses, "en", "ja")
            japanese = {gloss: translation.text for gloss, translation in zip(glosses, translations, strict=True)}
            for term in hard:
                edits[term.passage] += from_glosses(term, japanese, self._dictionary.jmdict)
        for passage, edit in from_chat(passages, self._ask_chat) if self._ask_chat else ():
            edits[passage].append(edit)
        return edits

    def _by_rule(self, passage: Passage) -> Iterator[Edit]:
        jmdict = self._dictionary.jmdict
        yield from self._accepted.edits(passage)
        yield from plain_wording(passage, jmdict)
        yield from opened_compounds(passage, jmdict)
        yield from dropped_particles(passage, jmdict)
        yield from splits(passage)
        yield from shortenings(passage, jmdict)
        yield from punctuation(passage)
        yield from omissions(passage, jmdict)
        yield from back_translation(passage, self._classes)

    def _by_dictionary(self, found: Sequence[JapaneseTerm]) -> Iterator[Edit]:
        for term in found:
            yield from own_synonyms(term, self._dictionary)
            yield from own_definitions(term, self._dictionary)
            yield from variants(term)
            if not self._came_through(term):
                yield from synonyms(term, self._dictionary)
                yield from definitions(term, self._dictionary)
        yield from headwords(found, self._dictionary, self._classes)

    def _came_through(self, term: JapaneseTerm) -> bool:
        """Tell whether a word's meaning is in the translation.

        If so it is not the trouble, and replacing it could only do harm.
        """
        glosses = (gloss for sense in term.senses() for gloss in sense.glosses)
        return self._is_english and not term.is_phrase and mentions(term.passage.analysis["translation"], glosses)
