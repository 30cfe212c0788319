"""The tables of Du et al. (2010), from the experiment's translations."""

from collections.abc import Mapping, Sequence

from translation.markup.errors import MarkupError
from translation.metrics.corpus import corpus_statistics
from translation.metrics.printout import cell, table
from translation.metrics.results import LONG, Evaluation

LABELS = {"transform": "1 `transform`", "complete": "2 `complete`", "partial": "3 `partial`", "project": "4 `project`"}
COUNTED = {"Type 1": MarkupError.MISPLACED, "Type 2": MarkupError.BROKEN}


def results(evaluations: Mapping[str, Evaluation]) -> str:
    """Make a table with a row for each method, under each direction's name if there are several."""
    rows = [
        [
            f"{direction}, {label}" if len(evaluations) > 1 else label,
            *map(cell, evaluation["with_markup"][method].values()),
            cell(evaluation["without_markup"][method]["BLEU"]),
            *(
                f"{len(evaluation['errors'][method][kind]) / evaluation['tagged_segments']:.1%}"
                for kind in COUNTED.values()
            ),
        ]
        for direction, evaluation in evaluations.items()
        for method, label in LABELS.items()
    ]
    metrics = next(iter(evaluations.values()))["with_markup"]["project"]
    return table(["Method", *metrics, "BLEU without markup", *COUNTED], rows)


def lengths(fragments: Mapping[str, Sequence[str]]) -> str:
    """Make the paper's Table 3 from the fragments of each language, which are given by its name."""
    rows = [
        [
            language,
            LABELS.get(name, "1 and 4, no markup"),
            f"{each['tokens']:,}",
            f"{each['mean']:.2f}",
            f"{each['percent_long']:.2f}%",
        ]
        for language, texts in fragments.items()
        for name, each in corpus_statistics(texts).items()
    ]
    return table(["Language", "Method", "Tokens", "Mean length", f"Over {LONG} tokens"], rows)
