"""How well the measures agree with people, with and without the encoder and the WordNet.

    python -m benchmarks.meaning ../shared/data/eval/chat-judgements.tsv ../shared/data/eval/source-error-spans.tsv \\
        --home HOME

The first table has `source`, `translation`, `good` (y or n) and `system`; the second `source`, `translation` and
`bad_spans` (`start-end`, separated by spaces). Each translation is judged as a user's own, at the default threshold.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from benchmarks.engine import print_row
from benchmarks.meaning_setup import THRESHOLD, Setup, add_setup_options, set_up
from detection.analysis import Analysis, summarise
from detection.detector import Detector
from detection.inquiry import Unit
from detection.measures.base import Setting
from detection.measures.meaning import MeaningMeasure
from detection.measures.paper import PaperMeasure
from detection.syntax import japanese
from detection.syntax.tree import Tree
from translation.formats.tables import Row, read_table
from translation.text.protected import Protector

Item = TypeVar("Item")
Result = TypeVar("Result")

AT_ONCE = 256
HUMAN, STRONGER = "human", "nmt-model-b"
PAPER = "Paper's measure"
COLUMNS = [
    "AUC, both MT systems",
    f"AUC, `{STRONGER}`",
    "Good flagged: all",
    "MT",
    "human",
    "Bad MT flagged: all",
    f"`{STRONGER}`",
    "MCC of underlines",
]


def analyses(rows: Sequence[Row], setup: Setup) -> dict[str, list[Analysis]]:
    """By measure. Every measure sees the same round trips, trees, vectors and forced decoding."""
    encoder, protector = setup.encoder, setup.translator.protector
    measures = {
        name: MeaningMeasure(setup.classes[has_wordnet], protector, encoder if has_encoder else None, judge=setup.judge)
        for name, has_encoder, has_wordnet in [
            ("Meaning", True, True),
            ("without the WordNet", True, False),
            ("without the encoder", False, True),
            ("without either", False, False),
        ]
    }
    paper = PaperMeasure(Setting(setup.classes[True], protector))
    detector = Detector(setup.translator, paper, threshold=THRESHOLD, parse=_parse_once)
    found: dict[str, list[Analysis]] = defaultdict(list)
    for start in range(0, len(rows), AT_ONCE):
        inquiries = detector.begin([Unit(row["source"], row["translation"]) for row in rows[start : start + AT_ONCE]])
        found[PAPER] += detector.report(inquiries)
        trips = [inquiry.whole for inquiry in inquiries if inquiry.tree]
        c_measures = [trip.score for trip in trips]
        for name, measure in measures.items():
            measure.bound(trips)
            for trip, c_measure in zip(trips, c_measures, strict=True):
                trip.c_measure, trip.is_exact = c_measure, True
            found[name] += [summarise(inquiry, THRESHOLD, protector, measure.signature) for inquiry in inquiries]
    return found


def verdict_figures(rows: Sequence[Row], found: Sequence[Analysis]) -> list[str]:
    scores, systems = np.array([each["score"] for each in found]), np.array([row["system"] for row in rows])
    good, flagged = np.array([row["good"] == "y" for row in rows]), np.array([bool(each["flagged"]) for each in found])
    machine, stronger = systems != HUMAN, systems == STRONGER
    groups = [good, good & machine, good & ~machine, ~good & machine, ~good & stronger]
    areas = [auc(scores[chosen & good], scores[chosen & ~good]) for chosen in (machine, stronger)]
    return [*(f"{area:.3f}" for area in areas), *(f"{flagged[group].mean():.1%}" for group in groups)]


def auc(good: NDArray[np.float64], bad: NDArray[np.float64]) -> float:
    return float((np.sign(good[:, None] - bad).mean() + 1) / 2)


def underline_mcc(rows: Sequence[Row], found: Sequence[Analysis]) -> float:
    """Over all the characters of all the sources."""
    total = marked = underlined = both = 0
    for row, analysis in zip(rows, found, strict=True):
        theirs = {at for span in row["bad_spans"].split() for at in range(*map(int, span.split("-")))}
        ours = {at for span in analysis["flagged"] for at in range(span["start"], span["end"])}
        total, marked, underlined = total + len(row["source"]), marked + len(theirs), underlined + len(ours)
        both += len(ours & theirs)
    spread = math.sqrt(marked * underlined * (total - marked) * (total - underlined))
    return (both * total - marked * underlined) / spread if spread else 0.0


def _parse_once(texts: Sequence[str], protector: Protector) -> list[Tree]:
    distinct = list(dict.fromkeys(texts))
    trees = dict(zip(distinct, japanese.parse(distinct, protector), strict=True))
    return [trees[text] for text in texts]


def _remembering(function: Callable[[Sequence[Item]], Result]) -> Callable[[Sequence[Item]], Result]:
    remembered = lru_cache(maxsize=1)(function)
    return lambda items: remembered(tuple(items))


def _read(table: Path, columns: list[str]) -> list[Row]:
    """In the order of their sources, so that one batch holds all the translations of each."""
    rows = read_table(table.read_bytes(), table.name, ["source", "translation", *columns])
    return sorted(rows, key=lambda row: row["source"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("judgements", type=Path)
    parser.add_argument("spans", type=Path)
    add_setup_options(parser)
    options = parser.parse_args()
    setup = set_up(options)
    vars(setup.encoder)["encode"] = _remembering(setup.encoder.encode)
    vars(setup.judge)["log_probabilities"] = _remembering(setup.judge.log_probabilities)
    judged, marked = _read(options.judgements, ["good", "system"]), _read(options.spans, ["bad_spans"])
    verdicts, underlines = analyses(judged, setup), analyses(marked, setup)
    print_row(["Measure", *COLUMNS])
    print_row(["---"] * (1 + len(COLUMNS)))
    for name, found in verdicts.items():
        print_row([name, *verdict_figures(judged, found), f"{underline_mcc(marked, underlines[name]):.3f}"])


if __name__ == "__main__":
    main()
