"""Several systems' translations of one test set, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from translation.errors import UserError
from translation.markup.errors import MarkupError, markup_errors
from translation.markup.fragments import parse
from translation.metrics.corpus import Lengths, corpus_statistics
from translation.metrics.scores import Scorer
from translation.metrics.significance import p_value

Systems = Mapping[str, Sequence[str]]  # each system's translations, by its name


@dataclass(frozen=True)
class Figure:
    score: float
    p_value: float | None  # against the first system


Figures = dict[str, dict[str, Figure]]  # by system, then by metric


@dataclass(frozen=True)
class Evaluation:
    segments: int
    tagged_segments: int
    signature: str
    without_markup: Figures
    with_markup: Figures  # empty if no text has any
    errors: dict[str, dict[MarkupError, list[int]]]  # by system: the segments that have each, counted from 1
    corpus: dict[str, dict[str, Lengths]]  # of `source` and `reference`, by tokenisation


def evaluate(sources: Sequence[str], references: Sequence[str], systems: Systems, language: str) -> Evaluation:
    """Every text is an XML fragment or plain. `language` is the references', and the first system is the baseline."""
    if not references:
        raise UserError("There are no segments to evaluate.")
    for name, translations in systems.items():
        if len(translations) != len(references):
            raise UserError(f"{name} has {len(translations)} translations for {len(references)} references.")
    tagged = sum(any(parse(side).tags for side in pair) for pair in zip(sources, references, strict=True))
    plain = Scorer(_plain(references), language)
    return Evaluation(
        segments=len(references),
        tagged_segments=tagged,
        signature=plain.signature,
        without_markup=_figures(plain, {name: _plain(texts) for name, texts in systems.items()}),
        with_markup=_figures(Scorer(references, language), systems) if tagged else {},
        errors={name: _errors(sources, texts, references) for name, texts in systems.items()},
        corpus={"source": corpus_statistics(sources), "reference": corpus_statistics(references)},
    )


def _plain(fragments: Sequence[str]) -> list[str]:
    return [parse(fragment).text for fragment in fragments]


def _figures(scorer: Scorer, systems: Systems) -> Figures:
    scores = {name: scorer.scores(translations) for name, translations in systems.items()}
    baseline = next(iter(scores.values()), {})
    return {
        name: {
            metric: Figure(score.value, None if own is baseline else p_value(baseline[metric], score))
            for metric, score in own.items()
        }
        for name, own in scores.items()
    }


def _errors(*columns: Sequence[str]) -> dict[MarkupError, list[int]]:
    found = [markup_errors(*row) for row in zip(*columns, strict=True)]
    return {kind: [number for number, errors in enumerate(found, 1) if kind in errors] for kind in MarkupError}
