"""The corpus statistics of Du et al.'s Table 3."""

from collections.abc import Sequence
from functools import cache

from translation.markup.fragments import parse
from translation.markup.tokenisation import TOKENISATIONS
from translation.metrics.results import LONG, Lengths


def corpus_statistics(fragments: Sequence[str]) -> dict[str, Lengths]:
    """Count the tokens under each tokenisation, and with the markup taken out."""
    plain = [parse(fragment).text for fragment in fragments]
    complete = cache(lambda text: len(TOKENISATIONS["complete"].tokens(text)))

    def partial(text: str) -> int:
        has_markup = "<" in text or "&" in text  # without any, the two tokenisations agree
        return len(TOKENISATIONS["partial"].tokens(text)) if has_markup else complete(text)

    readings = {
        "complete": map(complete, fragments),
        "partial": map(partial, fragments),
        "no markup": map(complete, plain),
    }
    return {name: _summary(list(lengths)) for name, lengths in readings.items()}


def _summary(lengths: Sequence[int]) -> Lengths:
    long = sum(each > LONG for each in lengths)
    return Lengths(tokens=sum(lengths), mean=sum(lengths) / len(lengths), percent_long=100 * long / len(lengths))
