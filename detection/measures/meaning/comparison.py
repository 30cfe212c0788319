"""A source, its translation and its back translation, split into words, with the words that correspond linked."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from detection.measures.meaning.carried import Carried, carried_spans
from detection.measures.meaning.glosses import english_stems, name_stems
from detection.measures.meaning.idioms import Use, english_idioms_in, idioms_in
from detection.measures.meaning.passages import Foreign, Worded
from detection.measures.meaning.romaji import sounds_like, spells
from detection.measures.meaning.vocabulary import Token, stem
from translation.text.any_words import NAME
from translation.text.protected import Protector
from translation.text.scripts import primary
from translation.text.spans import Span
from translation.text.words import Word

LONGEST_COMPOUND = 3
SHORTEST_ROOT = 4  # letters


class Comparison:
    def __init__(
        self, text: str, translation: str, back_translation: str, target: str, protector: Protector, source: str = "ja"
    ) -> None:
        self.target, self.protector = target, protector
        self.source = Worded(text, protector, source)
        self.translation = Foreign(translation, protector, target)
        self.back = Worded(back_translation, protector, source)
        self.is_known_pair = is_known_pair(source, target)
        self.is_english = self.is_known_pair and self.source.language == "ja"  # from Japanese into English
        # The dictionary and the checks read from Japanese to English, so the other way they are given the pair swapped.
        self.mirror: Comparison | None = None
        if self.is_known_pair and not self.is_english:
            self.mirror = Comparison(translation, text, "", source, protector)

    @cached_property
    def equivalents(self) -> list[set[str]]:
        """For each content word of the source, the English stems for it or for a compound that holds it."""
        source = self.source
        found: dict[Word, set[str]] = {word: set() for word in source.content}
        for spelling, held in _headwords(source) if self.is_english else ():
            for word in found.keys() & held:
                found[word].update(english_stems(spelling))
                found[word].update(name_stems(spelling) if word.lexeme.subpos == NAME else ())
        for use in self.idioms:
            for word, stems in found.items():
                stems.update(use.idiom.meant if use.span.start <= word.start < use.span.end else ())
        return list(found.values())

    @cached_property
    def idioms(self) -> list[Use]:
        if self.mirror:
            return list(english_idioms_in(self.source, set().union(*self.mirror.equivalents), self.back))
        return list(idioms_in(self.source, self.translation, self.back)) if self.is_english else []

    @cached_property
    def links(self) -> NDArray[np.bool_]:
        """Which content words of the source (rows) the dictionary or the spelling ties to which of the translation."""
        if self.mirror:
            return within(self.source.spans, self.mirror.translation.spans) @ self.mirror.links.T > 0
        theirs = self.translation.content
        if self.source.language != "ja":
            same = [[word.lexeme.base == token.text for token in theirs] for word in self.source.content]
            return np.array(same, bool).reshape(len(self.source.content), len(theirs))
        links = np.zeros((len(self.source.content), len(theirs)), bool)
        for row, word, stems in zip(links, self.source.content, self.equivalents, strict=True):
            row[:] = [token.stem in stems for token in theirs]
            if not row.any():
                starts = {each[:length] for each in stems for length in range(SHORTEST_ROOT, len(each))}
                row[:] = [_is_transcribed(word, token) or _is_derived(token, stems, starts) for token in theirs]
        return links

    @cached_property
    def counterparts(self) -> list[Span]:
        """For each sentence of the source, the sentences of the translation that stand for it."""
        ours, theirs = self.source, self.translation
        if len(ours.sentences) == 1 or len(theirs.sentences) == 1:  # so the models can start before any look-up
            return [Span(theirs.sentences[0].start, theirs.sentences[-1].end)] * len(ours.sentences)
        shares = self.links / self.links.sum(0).clip(1) / self.links.sum(1, keepdims=True).clip(1)
        affinity = within(ours.sentences, ours.spans) @ shares @ within(theirs.sentences, theirs.spans).T
        here, there = (np.array(side.sentences) / max(len(side.text), 1) for side in (ours, theirs))
        affinity += 3 * (np.minimum(here[:, 1:], there[:, 1]) - np.maximum(here[:, :1], there[:, 0]))
        owner = affinity.argmax(0)
        held = ([row.argmax(), *np.flatnonzero(owner == number)] for number, row in enumerate(affinity))
        return [Span(theirs.sentences[min(each)].start, theirs.sentences[max(each)].end) for each in held]

    @cached_property
    def aligned_sentences(self) -> list[tuple[Span, Span]]:
        """Each sentence of the source with its counterpart. Sentences that share one are taken together."""
        aligned: list[tuple[Span, Span]] = []
        for here, there in zip(self.source.sentences, self.counterparts, strict=True):
            while aligned and there.start < aligned[-1][1].end:
                earlier, theirs = aligned.pop()
                here, there = (
                    Span(earlier.start, here.end),
                    Span(min(theirs.start, there.start), max(theirs.end, there.end)),
                )
            aligned.append((here, there))
        return aligned

    @cached_property
    def carried(self) -> list[Carried]:
        return list(carried_spans(self.source, self.translation, self.protector, self.target))

    def are_settled(self, spans: list[Span]) -> NDArray[np.bool_]:
        """Tell for each stretch of the source whether it was carried, or is in an idiom whose sense got through."""
        idioms = [use.span for use in self.idioms if use.is_conveyed]
        return within(spans, [*idioms, *(each.source for each in self.carried)]).sum(1) > 0

    def anchor(self, offset: int) -> Span:
        """Where in the source to point for something that only the translation has: at the next word they share."""
        ours, theirs = self.source, self.translation
        shared = [(span, column) for span, column in zip(theirs.spans, self.links.T, strict=True) if column.any()]
        if shared:
            _, column = min(shared, key=lambda pair: (pair[0].start < offset, abs(pair[0].start - offset)))
            return ours.spans[column.argmax()]
        return ours.spans[-1] if ours.spans else Span(0, len(ours.text))


def is_known_pair(source: str, target: str) -> bool:
    """Tell whether the built-in models and the dictionary know these two languages."""
    return {primary(source), primary(target)} == {"ja", "en"}


def within(outer: list[Span], inner: list[Span]) -> NDArray[np.float64]:
    """A row for each outer span, with 1 for each inner one that it overlaps."""
    rows, columns = (np.array(spans, int).reshape(-1, 2) for spans in (outer, inner))
    return ((rows[:, :1] < columns[:, 1]) & (columns[:, 0] < rows[:, 1:])).astype(float)


def _headwords(source: Worded) -> Iterator[tuple[str, list[Word]]]:
    for last, word in enumerate(source.words):
        yield word.lexeme.lemma, [word]
        for first in range(max(0, last + 1 - LONGEST_COMPOUND), last + 1):
            before = source.text[source.words[first].start : word.start]
            yield before + word.lexeme.base, source.words[first : last + 1]


def _is_derived(token: Token, stems: set[str], starts: set[str]) -> bool:
    """The dictionary has "Japan" and "shipment" where a translation may have "Japanese" and "ship"."""
    return token.stem in starts or any(token.stem[:length] in stems for length in range(SHORTEST_ROOT, len(token.stem)))


def _is_transcribed(word: Word, token: Token) -> bool:
    lexeme = word.lexeme
    if lexeme.lemma.isascii():
        return stem(lexeme.lemma) == token.stem
    if lexeme.pos != "名詞":
        return False
    # UniDic's lemma for a name is its reading.
    is_foreign_name = lexeme.lemma == lexeme.base and token.text[0].isupper()
    return spells(lexeme.lemma, token.text) or (is_foreign_name and sounds_like(lexeme.lemma, token.text))
