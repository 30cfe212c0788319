"""The evidence for Japanese and English: the judge, and the built-in engine's surprise both ways."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.evidence import Column, Evidence, from_back_translation, mean
from detection.measures.meaning.judge import Judgement, built_in_judge
from detection.measures.meaning.pieces import Pair, pairs_of
from detection.measures.meaning.surprise import start_surprises
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.text.scripts import primary

# The engine is little surprised by its own wording, and then the more so, the likelier a fault. Anyone else's wording
# surprises it more, right or wrong, so that range counts as usual. Each pair is a mean surprise and what it counts as.
_SURPRISE_THERE = np.log([(0.02, 0.02), (0.7, 0.7), (1.2, 0.36), (2.0, 0.36), (6.0, 7.0)]).T
UNEXPLAINED_FROM = 2.0  # one piece counts by itself only beyond what the engine's own wording reaches
ADDED_FROM = 3.5
IN_DICTIONARY = 0.6  # what is left of the surprise at a word that the dictionary gives for one of the source
LEAST_SURPRISE = 0.02
LEAST_LOGIT = -9.0


class Reading(NamedTuple):
    """What the models made of one sentence and its translation."""

    pair: Pair
    judgement: Judgement
    there: Column  # the surprise at each piece of the translation, and at its end
    back: Column  # the same for the source


def start_model_evidence(comparisons: Sequence[Comparison], threads: int) -> Iterator[Evidence]:
    """Set the models to work on round trips of one pair of languages. Reading the result waits for them."""
    source, target = comparisons[0].source.language, primary(comparisons[0].target)
    engine = engine_in(BUILTIN_FOLDER, threads)  # the very models that translate, if the built-in engine is in use
    there, back = engine.model(source, target), engine.model(target, source)
    groups = [list(pairs_of(each, there.source_pieces, back.source_pieces)) for each in comparisons]
    pairs = [pair for group in groups for pair in group]
    sources, translations = [pair.source for pair in pairs], [pair.translation for pair in pairs]
    readings = map(
        Reading,
        pairs,
        built_in_judge(threads).start(pairs),
        start_surprises(there, sources, translations),
        start_surprises(back, translations, sources),
    )
    return (
        _evidence(each, list(islice(readings, len(group)))) for each, group in zip(comparisons, groups, strict=True)
    )


def _evidence(comparison: Comparison, readings: Sequence[Reading]) -> Evidence:
    ours = [span for each in readings for span in each.pair.source.spans]
    theirs = [span for each in readings for span in each.pair.translation.spans]
    words, tokens = within(comparison.source.spans, ours), within(comparison.translation.spans, theirs)
    counts = ~comparison.are_settled(ours)
    causes = np.concatenate([each.judgement.causes for each in readings])
    back = np.concatenate([each.back[:-1] for each in readings]) * counts
    back_total, pieces = back.sum() + sum(each.back[-1] for each in readings), len(back) + len(readings)
    distances = np.concatenate([1 - each.judgement.likeness.max(1, initial=0) for each in readings]) * counts
    is_linked = comparison.links.any(0)
    unexplained = np.concatenate(
        [each.there[:-1] * (1 - each.judgement.likeness.max(0, initial=0)) for each in readings]
    )
    unexplained *= np.where(is_linked @ tokens, IN_DICTIONARY, 1)
    there = mean(np.concatenate([each.there for each in readings]))

    evidence = from_back_translation(comparison)
    evidence.sentence |= {
        "judge": max(each.judgement.wrong for each in readings),
        "furthest piece": float(distances.max(initial=0)),
        "surprise back": math.log(max(back_total / pieces, LEAST_SURPRISE)),
        "length": math.log(pieces),
        "surprise there": float(np.interp(math.log(max(there, LEAST_SURPRISE)), *_SURPRISE_THERE)),
        "unexplained piece": max(float(unexplained.max(initial=0)) - UNEXPLAINED_FROM, 0),
    }
    evidence.words |= {
        "judge": np.where(words, causes, LEAST_LOGIT).max(1, initial=LEAST_LOGIT),
        "surprise back": np.log(0.5 + words @ back),
    }
    suspicion = (tokens * unexplained).max(1, initial=0) * ~is_linked
    if suspicion.max(initial=0) >= ADDED_FROM:
        evidence.added = comparison.translation.spans[suspicion.argmax()]
    return evidence
