"""Every generator for Japanese, run over a batch of sentences."""

from collections.abc import Iterator, Sequence

from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.edit import Edit, each_and_all, longest
from detection.rewrites.english import mentions
from detection.rewrites.generators.accepted import Accepted
from detection.rewrites.generators.compounds import opened_compounds
from detection.rewrites.generators.definitions import definitions, own_definitions
from detection.rewrites.generators.headwords import headwords
from detection.rewrites.generators.names import kept_names
from detection.rewrites.generators.notices import opened_endings
from detection.rewrites.generators.particles import dropped_particles
from detection.rewrites.generators.plain import plain_wording
from detection.rewrites.generators.proposals import AskChat, from_chat
from detection.rewrites.generators.punctuation import punctuation
from detection.rewrites.generators.shortening import shortenings
from detection.rewrites.generators.splitting import splits
from detection.rewrites.generators.synonyms import own_synonyms, synonyms, variants
from detection.rewrites.generators.word_order import reorderings
from detection.rewrites.passage import Passage
from detection.rewrites.phrasebook import phrasebook
from detection.rewrites.terms import JapaneseTerm, terms


class Proposer:
    def __init__(
        self,
        dictionary: Dictionary,
        classes: WordClasses,
        *,
        is_english: bool,
        accepted: Sequence[tuple[str, str]],
        ask_chat: AskChat | None,
    ) -> None:
        self._dictionary = dictionary
        self._classes = classes
        self._is_english = is_english
        self._accepted = Accepted(accepted)
        self._ask_chat = ask_chat

    def propose(self, passages: list[Passage]) -> dict[Passage, list[Edit]]:
        edits: dict[Passage, list[Edit]] = {}
        found: list[JapaneseTerm] = []
        for passage in passages:
            listed = self._listed(passage)
            own = list(
                terms(passage, self._dictionary.jmdict, [each.span for each in listed if each.origin == "glossary"])
            )
            edits[passage] = [*each_and_all(passage.text, listed), *self._by_rule(passage), *self._by_dictionary(own)]
            found += own
        for passage, edit in from_chat(passages, self._ask_chat) if self._ask_chat else ():
            edits[passage].append(edit)
        return edits

    def _listed(self, passage: Passage) -> list[Edit]:
        """Return the plain wordings of the idioms, the jargon and the words of notices that the sentence has."""
        jmdict = self._dictionary.jmdict
        idioms = phrasebook("glossary", "glossary", 0.9).edits(passage, jmdict)
        return longest([*idioms, *phrasebook("jargon", "jargon", 0.9).edits(passage, jmdict), *opened_endings(passage)])

    def _by_rule(self, passage: Passage) -> Iterator[Edit]:
        jmdict = self._dictionary.jmdict
        yield from self._accepted.edits(passage)
        yield from plain_wording(passage, jmdict)
        yield from opened_compounds(passage, jmdict)
        yield from dropped_particles(passage, jmdict)
        yield from splits(passage)
        yield from shortenings(passage, jmdict)
        yield from punctuation(passage)
        yield from reorderings(passage)
        yield from kept_names(passage, jmdict)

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

        If so it is not the trouble, and replacing it could only do harm. A writer who selects it knows better.
        """
        if not self._is_english or term.is_phrase or term.passage.selection:
            return False
        glosses = (gloss for sense in term.senses() for gloss in sense.glosses)
        return mentions(term.passage.analysis["translation"], glosses)
