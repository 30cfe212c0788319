"""The evidence about a round trip, as named numbers. Each function draws on one source of it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from detection.lexicon.classes import WordClasses
from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.equivalents import Entry, fitted_equivalents
from detection.measures.meaning.judge import Forced
from detection.measures.meaning.passages import Worded
from detection.measures.meaning.vocabulary import LIGHT_WORDS, stem
from translation.encoder import Encoding
from translation.text.any_words import LIGHT
from translation.text.words import Lexeme

Column = NDArray[np.float64]

USUAL_LETTERS_A_CHARACTER = 2.3  # English against Japanese
PRONOUNS = frozenset(map(stem, ["I", "me", "my", "we", "us", "our", "you", "your", "they", "them", "their"]))
LONG_WORD = 7  # bytes
SHARED_START = 5  # letters
WORST_LOG_PROBABILITY = -12.0
FAR, FAR_MARGIN = 0.55, 0.1  # a word this far from every other has no counterpart


@dataclass
class Signals:
    """Each is larger where things look worse, unless it only describes a word."""

    words: dict[str, Column] = field(default_factory=dict)  # for each content word of the source
    tokens: dict[str, Column] = field(default_factory=dict)  # for each content word of the translation
    sentence: dict[str, float] = field(default_factory=dict)

    def __or__(self, other: "Signals") -> "Signals":
        return Signals(self.words | other.words, self.tokens | other.tokens, self.sentence | other.sentence)


def from_back_translation(comparison: Comparison, classes: WordClasses) -> Signals:
    """What any target language has. Spelling, inflection and particles, and so politeness, do not count."""
    source, back = comparison.source, comparison.back
    lexemes = [word.lexeme for word in source.content]
    weight, lost = reliability(source), _unmatched(source, back, classes)
    share_outside = _share_outside if source.language == "ja" else _start_outside
    unseen = _column([share_outside(span.of(source.prose), back.prose) for span in source.spans])
    rarity = _column([_rarity(entry) for entry in _entries(source)])
    growth = math.log((len(back.content) + 2) / (len(source.content) + 2))
    return Signals(
        words={
            "reliability": weight,
            "rarity": rarity,
            "noun": _nouns(source),
            "auxiliary": _column([_is_auxiliary(lexeme) for lexeme in lexemes]),
            "not back": lost,
            "not back, reliable": lost * weight**2,
            "letters not back": lost * unseen,
            "neighbours not back": _of_neighbours(lost * weight),
        },
        tokens={"length": _column([min(len(token.text), 8) / 8 for token in comparison.translation.content])},
        sentence={
            "new words back": mean(_unmatched(back, source, classes), reliability(back)),
            "shorter back": max(-growth, 0),
            "longer back": max(growth, 0),
            "length": math.log1p(len(lexemes)),
            "mood back": float(source.is_question != back.is_question),
        },
    )


def from_word_table(comparison: Comparison) -> Signals:
    links, weight, table = comparison.links, reliability(comparison.source), fitted_equivalents()
    letters, characters = (len(side.prose.strip()) for side in (comparison.translation, comparison.source))
    if mirror := comparison.mirror:
        entries, is_linked = _entries(mirror.source), mirror.links.any(1)
        # Japanese needs its light verbs and honorific prefixes as English does its pronouns.
        lexemes = (word.lexeme for word in mirror.source.content)
        pronouns = _column([_is_auxiliary(lexeme) or lexeme.lemma in LIGHT_WORDS for lexeme in lexemes])
        growth = -_english_growth(letters=characters, characters=letters)
    else:
        entries, is_linked = [table.english(token.stem) for token in comparison.translation.content], links.any(0)
        # English needs the pronouns that Japanese leaves out.
        pronouns = _column([token.stem in PRONOUNS for token in comparison.translation.content])
        growth = _english_growth(letters, characters)
    their_weight = _column([entry.reliability for entry in entries])
    lost, added = (~links.any(1)).astype(float), (~is_linked).astype(float)
    # Two words of the source that lean on one of the translation have half of it each.
    unclaimed = 1 - (links / links.sum(0).clip(1)).sum(1).clip(0, 1)
    return Signals(
        words={
            "unlinked": lost,
            "unlinked, reliable": lost * weight**2,
            "unclaimed, reliable": unclaimed * weight**2,
            "neighbours unlinked": _of_neighbours(lost * weight),
        },
        tokens={
            "reliability": their_weight,
            "rarity": _column([_rarity(entry) for entry in entries]),
            "pronoun": pronouns,
            "unlinked": added * (1 - pronouns),
            "unlinked, reliable": added * (1 - pronouns) * their_weight**2,
        },
        sentence={
            "shorter": max(-growth, 0),
            "longer": max(growth, 0),
            "repeated": _repeated(comparison),
            "mood": float(comparison.source.is_question != comparison.translation.is_question),
        },
    )


def from_encoder(comparison: Comparison, source: Encoding, translation: Encoding, back: Encoding) -> Signals:
    ours, weight = source.of(comparison.source.spans), reliability(comparison.source)
    similarity = ours @ translation.of(comparison.translation.spans).T
    nearest, their_nearest = similarity.max(1, initial=0), similarity.max(0, initial=0)
    distance = 1.0 - nearest
    back_distance = 1.0 - (ours @ back.of(comparison.back.spans).T).max(1, initial=0)
    far_nouns = _nouns(comparison.source) * (0.5 + 0.5 * np.tanh((distance - FAR) / FAR_MARGIN))
    sentences = source.of(comparison.source.sentences) * translation.of(comparison.counterparts)
    return Signals(
        words={
            "distance": distance,
            "distance, reliable": distance * weight**2,
            "far noun": far_nouns,
            # Its nearest word is nearer still to another, and so probably stands for that one.
            "outbid": (their_nearest - similarity).min(1, initial=0.5),
            "further than the rest": distance - mean(distance),
            "distance back": back_distance,
        },
        tokens={
            "distance": 1.0 - their_nearest,
            "outbid": (nearest[:, None] - similarity).min(0, initial=0.5),
            "further than the rest": mean(their_nearest) - their_nearest,
        },
        sentence={
            "distance": 1 - float(source.sentence @ translation.sentence),
            "distance back": 1 - float(source.sentence @ back.sentence),
            "furthest sentence": 1 - float(sentences.sum(1).min()),
            "word distance": mean(distance, weight),
        },
    )


def from_judge(comparison: Comparison, forced: Forced) -> Signals:
    surprise, unaided = (-scores.clip(WORST_LOG_PROBABILITY) for scores in (forced.given, forced.unaided))
    held = within(comparison.source.spans, forced.spans)
    own, own_unaided = (held @ values / held.sum(1).clip(1) for values in (surprise, unaided))
    return Signals(
        words={
            "surprise": own,
            "surprise, reliable": own * reliability(comparison.source) ** 2,
            "no help": (own - own_unaided).clip(-4, 2),
        },
        sentence={
            "surprise": mean(surprise),
            "no help": mean(surprise - unaided),
            "word surprise": mean(own - own_unaided / 2),
        },
    )


def reliability(passage: Worded) -> Column:
    """How often a good translation has a word for each content word: 会議 nearly always, こと seldom."""
    return _column([entry.reliability for entry in _entries(passage)])


def mean(values: NDArray[np.floating], weights: Column | None = None) -> float:
    return float(np.average(values, weights=weights)) if len(values) else 0.0


def _entries(passage: Worded) -> list[Entry]:
    table = fitted_equivalents()
    if passage.language == "ja":
        return [table.japanese(word.lexeme.lemma) for word in passage.content]
    if passage.language == "en":
        return [table.english(stem(word.lexeme.base)) for word in passage.content]
    # With no table, length stands in: short words are mostly grammar. In bytes, so that a syllable counts for more.
    return [Entry(LONG_WORD, min(len(word.lexeme.base.encode()), LONG_WORD)) for word in passage.content]


def _english_growth(letters: int, characters: int) -> float:
    return math.log((letters + 10) / (USUAL_LETTERS_A_CHARACTER * characters + 10))


def _is_auxiliary(lexeme: Lexeme) -> bool:
    return lexeme.subpos in ("非自立可能", LIGHT) or lexeme.pos == "接頭辞"


def _rarity(entry: Entry) -> float:
    return 1 / (1 + math.log1p(entry.uses))


def _nouns(passage: Worded) -> Column:
    if passage.language != "ja":  # with no tagger, any word that is not a light one may be a noun
        return _column([word.lexeme.subpos != LIGHT for word in passage.content])
    return _column([word.lexeme.pos == "名詞" or word.lexeme.subpos == "名詞的" for word in passage.content])


def _unmatched(these: Worded, those: Worded, classes: WordClasses) -> Column:
    theirs = frozenset().union(*(classes.of(word.lexeme) for word in those.content))
    return _column([classes.of(word.lexeme).isdisjoint(theirs) for word in these.content])


def _share_outside(word: str, text: str) -> float:
    """Hiragana turn up everywhere, and so never count as found."""
    telling = [character for character in word if not "ぁ" <= character <= "ゖ"]
    return sum(character not in text for character in telling) / len(telling) if telling else 1.0


def _start_outside(word: str, text: str) -> float:
    """In an alphabet every letter turns up somewhere, but a word's first few are shared only by its relatives."""
    return float(word[:SHARED_START].casefold() not in text.casefold())


def _of_neighbours(values: Column) -> Column:
    padded = np.pad(values, 1)
    return (padded[:-2] + padded[2:]) / 2


def _repeated(comparison: Comparison) -> float:
    """How many more pairs of words the translation says twice than the source does."""
    ours = [word.lexeme.lemma for word in comparison.source.content]
    theirs = [token.stem for token in comparison.translation.content]
    here, there = (sum(count - 1 for count in Counter(pairwise(side)).values()) for side in (ours, theirs))
    return math.log1p(max(there - here, 0))


def _column(values: Sequence[float]) -> Column:
    return np.array(values, float)
