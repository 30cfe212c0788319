"""A small network that guesses how an untried subtree will score. It orders the search, and is never reported."""

import hashlib
import json
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from detection.search.evidence import Floats

WEIGHTS_FILE = Path(__file__).with_name("forecast.json")  # written by recipes/forecast.py
LEVELS = np.array([0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.72, 0.85, 1], np.float32)


@dataclass(frozen=True)
class Forecast:
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    @property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(layer.tobytes() for layer in astuple(self))).hexdigest()[:6]

    def activations(self, features: Floats) -> Floats:
        return np.tanh(features @ self.hidden + self.hidden_bias)

    def chances(self, features: Floats) -> Floats:
        """Forecast the chance of each of LEVELS, for each row."""
        odds = np.exp(self.activations(features) @ self.output + self.output_bias)
        return odds / odds.sum(1, keepdims=True)


@cache
def fitted_forecast() -> Forecast:
    return Forecast(*(np.array(layer, np.float32) for layer in json.loads(WEIGHTS_FILE.read_text())))
