"""Scoring the stretches of a translation that a pair of tags might enclose."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from translation.markup.projection.alignment import Alignment, Matrix
from translation.markup.projection.signals import HEFT, QUOTES, Candidates, Signals
from translation.text.spans import Span

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # written by recipes/markup/weights.py
SHORTLIST = 300

Weights = Mapping[str, float]


@cache
def fitted_weights() -> dict[str, Weights]:
    """Read the shipped weights, by the names that `weights_name` gives."""
    return json.loads(WEIGHTS_FILE.read_bytes())


def weights_name(placed: str, has_vectors: bool) -> str:
    """Name the weights that place `pairs` or `points`, with or without the encoder's vectors."""
    return f"{placed} {'with' if has_vectors else 'without'} the encoder"


def shortlist(alignment: Alignment, tagged: Span, room: Span, hint: str = "") -> Candidates:
    """List the stretches within `room` that agree best with the links, and every single word as a last resort."""
    target = alignment.target
    size = tagged.end - tagged.start
    lengths = np.arange(1, min(3 * size + 6, room.end - room.start) + 1)
    starts = np.arange(*room).repeat(len(lengths))
    ends = starts + np.tile(lengths, room.end - room.start)
    candidates = Candidates(alignment, tagged, starts, ends).only(ends <= room.end)
    if set(candidates.source_text).isdisjoint(QUOTES):
        quotes = np.array([word in QUOTES for word in target.words])
        if (unquoted := ~quotes[candidates.starts] & ~quotes[candidates.ends - 1]).any():
            candidates = candidates.only(unquoted)

    inside = candidates.inside
    agreement = alignment.links[inside].sum(0) - 0.5 * alignment.links[~inside].sum(0)
    if hint:
        agreement = agreement + [word in hint.casefold() for word in target.folded]
    lengths = candidates.ends - candidates.starts
    expected = size * len(target) / len(alignment.source)
    rough = candidates.total(agreement * HEFT[target.kinds]) - 0.15 * abs(lengths - expected)
    chosen = lengths == 1
    chosen[np.argsort(-rough, kind="stable")[:SHORTLIST]] = True
    return candidates.only(chosen)


def scored(signals: Signals, weights: Weights) -> Matrix:
    """Return each candidate's log probability."""
    scores = np.array([weights.get(name, 0) for name in signals]) @ np.array(list(signals.values()))
    return scores - np.logaddexp.reduce(scores)
