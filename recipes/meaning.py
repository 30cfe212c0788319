"""Fit the meaning measure's weights, and count how often each of its verdicts goes to a wrong translation.

    python -m recipes.meaning ../shared/data/eval/engine-judgements.tsv --home HOME

The table has `source`, `translation`, `from` (ja or en), `label` (right or wrong) and `bad_spans` (the `start-end` of
each stretch of the source that is at fault). HOME is a data folder with the encoder installed.

A few hundred rows cannot tell the signals' weights apart, so each signal has a fixed share of the score. The table
gives only their spreads, the two cuts between the verdicts, and the weights that choose the words to underline.
"""

import argparse
import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from detection.languages import JAPANESE, Language
from detection.measures.base import InstalledEncoder, Setting
from detection.measures.meaning import MeaningMeasure
from detection.measures.meaning.checks import findings_and_doubt
from detection.measures.meaning.comparison import within
from detection.measures.meaning.evidence import Column, Evidence
from detection.measures.meaning.weights import BIAS, RELIABILITY_FILE, WEIGHTS_FILE, Basis, Linear, Weights
from detection.verdicts import Reliability
from translation.encoder import Encoder
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator
from translation.formats.tables import Row, read_table
from translation.text.spans import Span

THRESHOLD = 0.5
RIGHT_PASSED = 0.65  # the share of right translations that pass at that threshold
ALL_FAILED = 0.13  # the share of all translations that fail
# What one standard deviation of each signal counts for.
SHARES: dict[Basis, dict[str, float]] = {
    "models": {
        "judge": 1.3,
        "furthest piece": 0.5,
        "surprise back": 2,
        "length": 0.3,
        "surprise there": 0.8,
        "new words back": 1,
    },
    "encoder": {"new words back": 1, "words not back": 1, "word distance": 1, "furthest word": 1, "distance back": 1},
    "back": {"new words back": 1, "words not back": 1, "length": 0.3},
}
# What one unit counts for, of a signal that the built-in engine's own translations hardly ever show.
UNIT_SHARES = {"unexplained piece": 1.1}
RIDGE, DIGITS = 0.001, 3


class Example(NamedTuple):
    language: str
    is_wrong: bool
    evidence: Evidence
    doubt: float  # from the named checks
    at_fault: Column  # for each content word of the source


def observe(rows: Sequence[Row], basis: Basis, translator: Translator, encoder: Encoder | None) -> list[Example]:
    """The fallback is shown the same translations, as if they were in a language of which nothing is known."""
    installed = InstalledEncoder(encoder.signature, lambda: encoder) if encoder and basis == "encoder" else None
    examples = []
    for source, target in ((JAPANESE, "en"), (Language("en"), "ja")):
        if not (own := [row for row in rows if row["from"] == source.tag]):
            continue
        seen_as = target if basis == "models" else "und"
        measure = MeaningMeasure(Setting(source=source, target=seen_as, encoder=installed))
        backs = translator.translate([row["translation"] for row in own], target, source.tag)
        comparisons = [
            measure.compare(row["source"], row["translation"], back.text) for row, back in zip(own, backs, strict=True)
        ]
        for row, comparison, evidence in zip(own, comparisons, measure.start_evidence(comparisons), strict=True):
            marked = [Span(*map(int, span.split("-"))) for span in row["bad_spans"].split()]
            at_fault = within(comparison.source.spans, marked).any(1).astype(float)
            _, doubt = findings_and_doubt(comparison)
            examples.append(Example(source.tag, row["label"] == "wrong", evidence, doubt, at_fault))
    return examples


def fit(examples: Sequence[Example], basis: Basis) -> Weights:
    weights = Weights(_sentence_weights(examples, basis), {})
    underlined = [each for each in examples if weights.score(each.evidence) < THRESHOLD]
    signals = [weights.word_signals(each.evidence) for each in underlined]
    columns = {name: np.concatenate([each[name] for each in signals]) for name in signals[0]}
    weights.words = _logistic(columns, np.concatenate([each.at_fault for each in underlined]))
    return weights


def _sentence_weights(examples: Sequence[Example], basis: Basis) -> Linear:
    columns = {
        name: np.array([each.evidence.sentence[name] for each in examples]) for name in examples[0].evidence.sentence
    }
    slopes = {name: share / (columns[name].std() or 1) for name, share in SHARES[basis].items()}
    slopes |= {name: share for name, share in UNIT_SHARES.items() if name in columns}
    total = np.sum([slope * columns[name] for name, slope in slopes.items()], axis=0)
    passes_under = np.quantile(total[[not each.is_wrong for each in examples]], RIGHT_PASSED)
    failing = THRESHOLD * MeaningMeasure.failing_share
    scale = math.log((1 - failing) / failing) / (np.quantile(total, 1 - ALL_FAILED) - passes_under)
    return _rounded({name: scale * slope for name, slope in slopes.items()} | {BIAS: -scale * passes_under})


def _logistic(columns: dict[str, Column], labels: Column) -> Linear:
    rows = np.column_stack([*columns.values(), np.ones(len(labels))])
    penalty = np.append(np.full(len(columns), RIDGE), 0)

    def loss_and_slope(weights: Column) -> tuple[float, Column]:
        logits = rows @ weights
        loss = np.mean(np.logaddexp(0, logits) - labels * logits) + penalty @ weights**2 / 2
        return loss, rows.T @ (expit(logits) - labels) / len(labels) + penalty * weights

    best = minimize(loss_and_slope, np.zeros(rows.shape[1]), jac=True).x
    return _rounded(dict(zip([*columns, BIAS], best, strict=True)))


def _rounded(linear: Linear) -> Linear:
    return {name: round(float(weight), DIGITS) for name, weight in linear.items()}


def reliability(examples: Sequence[Example], weights: Weights) -> dict[str, dict[str, dict[str, int]]]:
    """Count, for each source language and verdict, the translations that got it and those of them that are wrong."""
    counts: dict[str, dict[str, dict[str, int]]] = {}
    for language in dict.fromkeys(each.language for each in examples):
        labels: dict[str, list[bool]] = {"passed": [], "unsure": [], "failed": []}
        for each in (each for each in examples if each.language == language):
            labels[MeaningMeasure.verdict(weights.score(each.evidence) * each.doubt, THRESHOLD)].append(each.is_wrong)
        counts[language] = {verdict: Reliability(len(own), sum(own))._asdict() for verdict, own in labels.items()}
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("judgements", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder with the encoder installed")
    options = parser.parse_args()
    columns = ["source", "translation", "from", "label", "bad_spans"]
    rows = read_table(options.judgements.read_bytes(), options.judgements.name, columns)
    translator, encoder = Translator(engine_in(BUILTIN_FOLDER)), Encoder(options.home / "encoder" / "runtime")
    examples = {basis: observe(rows, basis, translator, encoder) for basis in SHARES}
    weights = {basis: fit(own, basis) for basis, own in examples.items()}
    WEIGHTS_FILE.write_text(json.dumps({basis: asdict(own) for basis, own in weights.items()}, indent=2) + "\n")
    RELIABILITY_FILE.write_text(json.dumps(reliability(examples["models"], weights["models"]), indent=2) + "\n")


if __name__ == "__main__":
    main()
