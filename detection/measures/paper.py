"""The C-measure of Uchimoto et al. (2006)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice, pairwise

from detection.languages import JAPANESE
from detection.measures.base import Measure, Need, RoundTrip, Setting
from detection.measures.generalisation import assign_classes, counted
from detection.measures.ngrams import Grams, c_measure, c_measure_ceiling, tree_grams
from detection.syntax import japanese
from detection.syntax.tree import Subtree, Tree, members
from translation.errors import gettext_noop
from translation.text.any_words import words_in
from translation.text.scripts import letters_of
from translation.text.words import Lexeme

DIGITS = 9  # so that a score equal to the threshold is not lost to rounding


class PaperMeasure(Measure):
    """Parsing costs as much as translating, so a Japanese back translation is parsed only when its score is needed."""

    name = "paper"
    label = gettext_noop("C-measure (Uchimoto et al. 2006)")
    gives_reasons = False
    score_is_c_measure = True

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._source, self._classes, self._protector = setting.source, setting.classes, setting.protector
        self._words = lru_cache(maxsize=4096)(self._split)

    @classmethod
    def needs(cls, source: str, target: str) -> frozenset[Need]:
        return frozenset({"thesaurus"})

    def bound(self, trips: Sequence[RoundTrip]) -> None:
        for trip in trips:
            if letters_of(trip.text) == letters_of(trip.back_translation):
                trip.score, trip.survival = 1.0, [1.0] * trip.subtree.bit_count()
                continue
            phrases = _counted_phrases(trip.tree, trip.subtree)
            back = self._words(trip.back_translation)
            labels, back_labels = self._labels(phrases, back)
            if self._source is JAPANESE:
                can_start = [True, *(japanese.can_start_phrase(*pair) for pair in pairwise(back))]
                ceiling = c_measure_ceiling(_grams(trip.tree, phrases, labels), back_labels, can_start)
                trip.score = round(ceiling, DIGITS)
                # A word has a choice of heads only if two phrases could start after it.
                trip.is_exact = not ceiling or sum(can_start[1:]) < 2
            else:
                trip.score, trip.is_exact = 0.0, set(labels).isdisjoint(back_labels)
            came_back = map(set(back_labels).__contains__, labels)
            trip.survival = [sum(islice(came_back, len(held))) / max(len(held), 1) for held in phrases.values()]
        if self._source is not JAPANESE:
            self.settle(trips)  # the ceiling holds only where heads come last

    def settle(self, trips: Sequence[RoundTrip]) -> None:
        trips = [trip for trip in trips if not trip.is_exact]
        texts = list(dict.fromkeys(trip.back_translation for trip in trips))
        back_trees = dict(zip(texts, self._source.parse(texts, self._protector), strict=True))
        for trip in trips:
            back_tree = back_trees[trip.back_translation]
            phrases = _counted_phrases(trip.tree, trip.subtree)
            back_phrases = _counted_phrases(back_tree, back_tree.whole)
            labels, back_labels = self._labels(phrases, list(chain.from_iterable(back_phrases.values())))
            score = c_measure(_grams(trip.tree, phrases, labels), _grams(back_tree, back_phrases, back_labels))
            trip.score, trip.is_exact = round(score, DIGITS), True

    def _split(self, text: str) -> list[Lexeme]:
        return counted(words_in(text, self._protector.find(text), self._source.tag))

    def _labels(self, phrases: dict[int, list[Lexeme]], back: Sequence[Lexeme]) -> tuple[list[str], list[str]]:
        source = chain.from_iterable(phrases.values())
        return assign_classes(list(map(self._classes.of, source)), list(map(self._classes.of, back)))


def _counted_phrases(tree: Tree, subtree: Subtree) -> dict[int, list[Lexeme]]:
    return {number: counted(tree.phrases[number].words) for number in members(subtree)}


def _grams(tree: Tree, phrases: dict[int, list[Lexeme]], labels: Sequence[str]) -> Grams:
    """Each word depends on the next in its phrase, and the last on the first word of the head phrase."""
    first_word: dict[int | None, int] = dict(
        zip(phrases, accumulate(map(len, phrases.values()), initial=0), strict=False)
    )
    links: list[int | None] = []
    for number, held in phrases.items():
        if held:
            links += [*range(len(links) + 1, len(links) + len(held)), first_word.get(tree.phrases[number].head)]
    return tree_grams(labels, links)
