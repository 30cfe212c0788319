"""The few fitted numbers that turn evidence into a score, and the measured reliability of the verdicts."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from detection.measures.meaning.evidence import Column, Evidence
from detection.verdicts import Reliability, Verdict

# Both are written by recipes/meaning.py.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
RELIABILITY_FILE = Path(__file__).with_name("reliability.json")
BIAS = "bias"

Basis = Literal["models", "encoder", "back"]  # the best that there is to go on for a pair of languages
Linear = dict[str, float]


@dataclass
class Weights:
    sentence: Linear
    words: Linear

    def score(self, evidence: Evidence) -> float:
        return 1 - float(_chance(_logit(self.sentence, evidence.sentence)))

    def risks(self, evidence: Evidence) -> Column:
        """Return the chance that each content word of the source is at fault, if the sentence does not pass."""
        return _chance(_logit(self.words, self.word_signals(evidence)))

    def word_signals(self, evidence: Evidence) -> dict[str, Column]:
        """A word is the more suspect, the worse its sentence is and the fewer others there are to blame."""
        ones = np.ones_like(evidence.words["not back"])
        shared = {"sentence": float(_logit(self.sentence, evidence.sentence)), "few words": -math.log(len(ones) or 1)}
        return evidence.words | {name: value * ones for name, value in shared.items()}


@cache
def fitted_weights(basis: Basis) -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes())[basis])


@cache
def measured_reliability(source: str) -> dict[Verdict, Reliability]:
    return {
        verdict: Reliability(**counts) for verdict, counts in json.loads(RELIABILITY_FILE.read_bytes())[source].items()
    }


def _logit(linear: Linear, signals: Mapping[str, Column] | Mapping[str, float]) -> Column:
    return np.asarray(linear[BIAS] + sum(weight * signals[name] for name, weight in linear.items() if name != BIAS))


def _chance(logit: Column) -> Column:
    return 0.5 + 0.5 * np.tanh(logit / 2)
