"""Several systems' translations of one test set, side by side."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from translation.markup.errors import MarkupError, markup_errors
from translation.markup.fragments import parse
from translation.metrics.corpus import corpus_statistics
from translation.metrics.ngrams import Counts
from translation.metrics.results import Evaluation, Figure
from translation.metrics.scores import Mapper, Scorer
from translation.metrics.significance import p_value, signature

CHUNK = 50  # segments that go to another process at a time

Baseline = Mapping[str, Counts]  # the first system's, by reading and metric


def evaluate(
    sources: Sequence[str],
    references: Sequence[str],
    systems: Mapping[str, Sequence[str]],
    language: str,
    cased_ter: bool = False,
) -> Evaluation:
    """Score each system, with the first as the baseline. Any text may be an XML fragment.

    `language` is that of the references. On a large test set TER, which is the slow metric, is counted on every core.
    """
    with ProcessPoolExecutor() as pool:
        mapper: Mapper = partial(pool.map, chunksize=CHUNK) if len(references) > 4 * CHUNK else map
        judge = Judge(sources, references, language, cased_ter, mapper)
        evaluation = judge.described()
        baseline: Baseline = {}
        for name, translations in systems.items():
            counts = judge.add(evaluation, name, translations, baseline)
            baseline = baseline or counts
    return evaluation


class Judge:
    """Scores one system at a time, so that a job can stop between them."""

    def __init__(
        self, sources: Sequence[str], references: Sequence[str], language: str, cased_ter: bool, mapper: Mapper = map
    ) -> None:
        self._sources, self._references = sources, references
        self._plain = Scorer(_plain(references), language, cased_ter, mapper)
        self._tagged = Scorer(references, language, cased_ter, mapper)

    def described(self) -> Evaluation:
        """Describe the test set, as an evaluation that has no system yet."""
        pairs = zip(self._sources, self._references, strict=True)
        return Evaluation(
            segments=len(self._references),
            tagged_segments=sum(any(parse(side).tags for side in pair) for pair in pairs),
            signature=f"{self._plain.signature}; {signature(len(self._references))}",
            without_markup={},
            with_markup={},
            errors={},
            corpus={"source": corpus_statistics(self._sources), "reference": corpus_statistics(self._references)},
        )

    def add(self, evaluation: Evaluation, name: str, translations: Sequence[str], baseline: Baseline) -> Baseline:
        """Add a system to the evaluation. What this returns for the first is the `baseline` of the others."""
        readings = [("plain", evaluation["without_markup"], self._plain.scores(_plain(translations)))]
        if evaluation["tagged_segments"]:
            readings.append(("tagged", evaluation["with_markup"], self._tagged.scores(translations)))
        counts = {}
        for reading, figures, scores in readings:
            figures[name] = {}
            for metric, score in scores.items():
                counts[key := f"{reading} {metric}"] = score.counts
                rival = replace(score, counts=baseline[key]) if baseline else None
                figures[name][metric] = Figure(score=score.value, p_value=p_value(rival, score) if rival else None)
        found = [markup_errors(*row) for row in zip(self._sources, translations, self._references, strict=True)]
        evaluation["errors"][name] = {
            kind.value: [number for number, errors in enumerate(found, 1) if kind in errors] for kind in MarkupError
        }
        return counts


def _plain(fragments: Sequence[str]) -> list[str]:
    return [parse(fragment).text for fragment in fragments]
