"""How often the results page's test declares an effect, beside two usual tests, on the same simulated studies.

python -m benchmarks.calibration [--studies 4000]
"""

import argparse
from typing import Any

import numpy as np
from scipy import stats
from tabulate import tabulate

from revision.statistics.designs import difference_model
from revision.statistics.estimates import LEVEL
from revision.statistics.mixed import Floats
from revision.statistics.simulation import Layout, Variation, latin_square, outcomes

DESIGNS = [(True, 4, 100), (True, 8, 40), (True, 24, 40), (False, 4, 100), (False, 8, 40), (False, 24, 40)]
SLOPES = [0.0, 0.3, 0.8]
BASELINE, GAIN, RESAMPLES = 0.45, 0.15, 999


def pigeonhole(layout: Layout, values: Floats, random: np.random.Generator) -> float:
    """Run the crossed bootstrap, which draws subjects and sentences independently."""
    weights = np.ones((RESAMPLES, len(values)))
    for groups in (layout.subjects, layout.sentences):
        count = groups.max() + 1
        weights *= random.multinomial(count, np.full(count, 1 / count), RESAMPLES)[:, groups]
    first, second = (weights * (layout.conditions == each) for each in (0, 1))
    usable = first.any(axis=1) & second.any(axis=1)
    first, second = (each[usable] / each[usable].sum(axis=1, keepdims=True) for each in (first, second))
    low, high = np.quantile((second - first) @ values, [LEVEL / 2, 1 - LEVEL / 2], axis=0)
    return float(np.mean((low > 0) | (high < 0)))


def measure(layout: Layout, slope: float, studies: int, random: np.random.Generator) -> list[float]:
    variation = Variation(subject_slope=slope, sentence_slope=slope)
    model = difference_model(layout.subjects, layout.sentences, layout.conditions == 1)
    null, planted = (outcomes(layout, [BASELINE, BASELINE + gain], variation, studies, random) for gain in (0, GAIN))
    fit = model.fit(planted)
    shares: list[Any] = [
        np.mean(model.fit(null).p() < LEVEL),
        pigeonhole(layout, null, random),
        np.mean(stats.ttest_ind(null[layout.conditions == 0], null[layout.conditions == 1]).pvalue < LEVEL),
        fit.estimate.mean(),
        np.mean(abs(fit.estimate - GAIN) < fit.margin(LEVEL)),
        np.mean(fit.p() < LEVEL),
        pigeonhole(layout, planted, random),
    ]
    return [100 * float(each) for each in shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=4000)
    studies, random = parser.parse_args().studies, np.random.default_rng(2006)
    rows = [
        [
            *("within" if within else "between", subjects, sentences, slope),
            *measure(latin_square(subjects, sentences, 2, within), slope, studies, random),
        ]
        for within, subjects, sentences in DESIGNS
        for slope in SLOPES
    ]
    header = ["design", "subjects", "sentences", "slope", "false: ours", "bootstrap", "t test"]
    print(
        tabulate(rows, [*header, f"estimate of {100 * GAIN:g}", "covered", "power: ours", "bootstrap"], floatfmt=".1f")
    )


if __name__ == "__main__":
    main()
