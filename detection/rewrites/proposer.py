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
from detection.rewrites.original import Original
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

    def propose(self, originals: list[Original]) -> dict[Original, list[Edit]]:
        edits: dict[Original, list[Edit]] = {}
        found: list[JapaneseTerm] = []
        for original in originals:
            listed = self._listed(original)
            own = list(
                terms(original, self._dictionary.jmdict, [each.span for each in listed if each.origin == "glossary"])
            )
            edits[original] = [
                *each_and_all(original.text, listed),
                *self._by_rule(original),
                *self._by_dictionary(own),
            ]
            found += own
        for original, edit in from_chat(originals, self._ask_chat) if self._ask_chat else ():
            edits[original].append(edit)
        return edits

    def _listed(self, original: Original) -> list[Edit]:
        """Return the plain wordings of the idioms, the jargon and the words of notices that the sentence has."""
        jmdict = self._dictionary.jmdict
        idioms = phrasebook("glossary", "glossary", 0.9).edits(original, jmdict)
        return longest(
            [*idioms, *phrasebook("jargon", "jargon", 0.9).edits(original, jmdict), *opened_endings(original)]
        )

    def _by_rule(self, original: Original) -> Iterator[Edit]:
        jmdict = self._dictionary.jmdict
        yield from self._accepted.edits(original)
        yield from plain_wording(original, jmdict)
        yield from opened_compounds(original, jmdict)
        yield from dropped_particles(original, jmdict)
        yield from splits(original)
        yield from shortenings(original, jmdict)
        yield from punctuation(original)
        yield from reorderings(original)
        yield from kept_names(original, jmdict)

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
        if not self._is_english or term.is_phrase or term.original.selection:
            return False
        glosses = (gloss for sense in term.senses() for gloss in sense.glosses)
        return mentions(term.original.analysis["translation"], glosses)
