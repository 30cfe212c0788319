"""Fit the meaning measure's weights, for each combination of what may be installed.

    python -m benchmarks.fit_meaning ../shared/data/parallel ../shared/data/eval/chat-judgements.tsv --home HOME

HOME is a data folder with the meaning model and the WordNet installed. The weights come from the parallel text alone.
The table of judged translations sets one number for each case: where the score crosses 0.5.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from benchmarks import logistic
from benchmarks.meaning_examples import examples
from benchmarks.meaning_setup import THRESHOLD, Setup, add_setup_options, set_up
from benchmarks.synthetic_errors import Example
from detection.measures.meaning import signals
from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.signals import Column, Signals
from detection.measures.meaning.weights import BIAS, WEIGHTS_FILE, Linear, Sources, Weights, fitted_weights, summary
from detection.measures.reasons import Code
from translation.formats.tables import read_table
from translation.text.spans import Span

GOOD_FLAGGED = 0.185
WORD_RIDGE, SENTENCE_RIDGE = 0.3, 0.1
DESCRIPTIVE = ("reliability", "rarity", "noun", "auxiliary", "length", "pronoun")
AT_ONCE = 256
NAMED = [code for code in get_args(Code) if code not in ("omission", "addition")]
CASES = [Sources(*flags) for flags in product([True, False], repeat=4) if flags[0] or not flags[1]]


class Observed(NamedTuple):
    """One example, seen either as English or as a language of which nothing is known."""

    example: Example
    comparison: Comparison
    back: dict[bool, Signals]  # with and without a thesaurus
    others: dict[str, Signals]  # by the names in `Sources`
    codes: set[Code]

    def signals(self, case: Sources) -> Signals:
        found = self.back[case.thesaurus]
        for name, more in self.others.items():
            if getattr(case, name):
                found |= more
        return found


def observe(labelled: Sequence[Example], setup: Setup) -> Iterator[Observed]:
    backs = setup.translator.translate([example.translation for example in labelled], "en", "ja")
    rows = [(example, (*example[:2], back.text)) for example, back in zip(labelled, backs, strict=True)]
    for start in range(0, len(rows), AT_ONCE):
        batch = rows[start : start + AT_ONCE]
        encodings = iter(setup.encoder.encode([text for _, texts in batch for text in texts]))
        english = [Comparison(*texts, "en", setup.translator.protector) for _, texts in batch]
        for (example, texts), known, forced in zip(batch, english, setup.judge.force(english), strict=True):
            encoded = [next(encodings) for _ in texts]
            for comparison in (known, Comparison(*texts, "und", setup.translator.protector)):
                others = {"encoder": signals.from_encoder(comparison, *encoded)}
                if comparison.is_english:
                    others |= {"table": signals.from_word_table(known), "judge": signals.from_judge(known, forced)}
                back = {key: signals.from_back_translation(comparison, each) for key, each in setup.classes.items()}
                yield Observed(example, comparison, back, others, {each.code for each in named_findings(comparison)})


def fit(case: Sources, training: Sequence[Observed]) -> Weights:
    seen = [(each, each.signals(case)) for each in training if each.comparison.has_table == case.table]
    marked = [(each.comparison, each.example.harm, found) for each, found in seen if each.example.harm]
    weights = Weights(
        words=_fit_words([(found.words, own.source.spans, harm[0]) for own, harm, found in marked]),
        tokens=_fit_words([(found.tokens, own.translation.spans, harm[1]) for own, harm, found in marked]),
        sentence={},
        checks={code: _share_good([each for each, _ in seen if code in each.codes]) for code in NAMED},
    )
    # What a named check catches, the general model need not explain.
    rest = [(each, found) for each, found in seen if not (each.codes and each.example.is_bad and not each.example.harm)]
    summaries = [summary(each.comparison, found, weights.risks(each.comparison, found)) for each, found in rest]
    columns = {name: np.array([row[name] for row in summaries]) for name in summaries[0]}
    weights.sentence = logistic.fit(
        columns, np.array([each.example.is_bad for each, _ in rest], float), SENTENCE_RIDGE, DESCRIPTIVE
    )
    return weights


def calibrate(case: Sources, weights: Weights, good: Sequence[Observed], share: float = GOOD_FLAGGED) -> None:
    """Move the bias until the default threshold flags the chosen share of translations that people judged good."""
    seen = [(each, each.signals(case)) for each in good if each.comparison.has_table == case.table]
    rows = [
        (summary(each.comparison, found, weights.risks(each.comparison, found)), each.codes) for each, found in seen
    ]
    low, high = -20.0, 20.0
    while high - low > 0.001:
        weights.sentence[BIAS] = middle = round((low + high) / 2, 4)
        flagged = np.mean([weights.score(*row) < THRESHOLD for row in rows])
        low, high = (low, middle) if flagged > share else (middle, high)


def judged_good(table: Path) -> list[Example]:
    rows = read_table(table.read_bytes(), table.name, ["source", "translation", "good"])
    return [Example(row["source"], row["translation"], is_bad=False) for row in rows if row["good"] == "y"]


def _fit_words(sentences: Sequence[tuple[dict[str, Column], list[Span], list[Span]]]) -> Linear:
    columns = {name: np.concatenate([found[name] for found, _, _ in sentences]) for name in sentences[0][0]}
    labels = np.concatenate([within(spans, harmed).any(1) for _, spans, harmed in sentences])
    return logistic.fit(columns, labels.astype(float), WORD_RIDGE, DESCRIPTIVE)


def _share_good(flagged: Sequence[Observed]) -> float:
    return round((sum(not each.example.is_bad for each in flagged) + 0.5) / (len(flagged) + 5), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.tsv.xz files that docs/training.md lists")
    parser.add_argument("judgements", type=Path, help="a table of `source`, `translation` and `good` (y or n)")
    parser.add_argument("--threshold-only", action="store_true", help="keep the weights, as after a change of judge")
    add_setup_options(parser)
    options = parser.parse_args()
    setup = set_up(options)
    if options.threshold_only:
        fitted = {case: fitted_weights(case)[0] for case in CASES}
    else:
        labelled = examples(options.corpora, setup.translator, setup.encoder)
        print(f"Fitting to {len(labelled):,} examples, {sum(example.is_bad for example in labelled):,} of them bad.")
        training = list(observe(labelled, setup))
        fitted = {case: fit(case, training) for case in CASES}
    good = list(observe(judged_good(options.judgements), setup))
    for case, weights in fitted.items():
        calibrate(case, weights, good)
    WEIGHTS_FILE.write_text(json.dumps({case.name: asdict(each) for case, each in fitted.items()}, indent=1) + "\n")


if __name__ == "__main__":
    main()
