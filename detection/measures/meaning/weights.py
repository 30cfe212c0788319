"""The fitted models that turn signals into a score: one set for each combination of what is installed."""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.passages import Foreign, Worded
from detection.measures.meaning.signals import Column, Signals, mean
from detection.measures.reasons import Code

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # written by benchmarks/fit_meaning.py
OTHER_WEIGHTS_FILE = Path(__file__).with_name("other_weights.json")  # written by benchmarks/other_sources.py
BIAS = "bias"

Linear = dict[str, float]


class Sources(NamedTuple):
    """What the measure has to go on, beyond the back translation."""

    table: bool  # the word table and the English checks
    judge: bool
    encoder: bool
    thesaurus: bool  # the WordNet or Bunrui Goihyou; Sudachi's groups are always there

    @property
    def name(self) -> str:
        return "+".join(["back", *(name for name, is_there in self._asdict().items() if is_there)])


class Risks(NamedTuple):
    lost: Column  # the chance that each content word of the source is missing from the translation
    added: Column  # the chance that each content word of the translation stands for nothing in the source


@dataclass
class Weights:
    words: Linear
    tokens: Linear
    sentence: Linear
    checks: dict[Code, float]  # the share of translations with such a finding that are right all the same

    def risks(self, comparison: Comparison, signals: Signals) -> Risks:
        # An idiom that got through rightly leaves no trace of its own words.
        conveyed = within([use.span for use in comparison.idioms if use.is_conveyed], comparison.source.spans).any(0)
        return Risks(chance(self.words, signals.words) * ~conveyed, chance(self.tokens, signals.tokens))

    def score(self, summary: Mapping[str, float], codes: Iterable[Code]) -> float:
        """Each named check can fail a sentence alone, however well the rest of it reads."""
        return (1 - float(chance(self.sentence, summary))) * math.prod(self.checks[code] for code in sorted(set(codes)))


def chance(linear: Linear, signals: Mapping[str, Column] | Mapping[str, float]) -> Column:
    log_odds = linear[BIAS] + sum(weight * signals[name] for name, weight in linear.items() if name != BIAS)
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def summary(comparison: Comparison, signals: Signals, risks: Risks) -> dict[str, float]:
    """The sentence's own signals, and what its words' risks come to."""
    sums = signals.sentence | {
        "mean lost": mean(risks.lost),
        "most lost": float(risks.lost.max(initial=0)),
        "all lost": math.log1p(risks.lost.sum()),
        "sentence lost": _worst_sentence(comparison.source, risks.lost),
        "mean added": mean(risks.added),
        "most added": float(risks.added.max(initial=0)),
        "sentence added": _worst_sentence(comparison.translation, risks.added),
    }
    if comparison.source.language != "ja":
        # A person's translation drops a word or adds one. An engine's mistake does both at once.
        sums["replaced"] = math.sqrt(sums["most lost"] * sums["most added"])
    return sums


def _worst_sentence(passage: Worded | Foreign, risks: Column) -> float:
    held = within(passage.sentences, passage.spans)
    return float((held @ risks / (held.sum(1) + 1)).max())


@cache
def fitted_weights(sources: Sources, language: str = "ja") -> tuple[Weights, str]:
    """The weights, and their digest. Source languages other than Japanese and English share one set."""
    if language == "ja":
        fitted = json.loads(WEIGHTS_FILE.read_bytes())[sources.name]
    else:
        others = json.loads(OTHER_WEIGHTS_FILE.read_bytes())
        fitted = others.get(language, others["und"])[sources.name]
    return Weights(**fitted), hashlib.sha256(repr(fitted).encode()).hexdigest()[:6]
