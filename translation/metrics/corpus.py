"""The corpus statistics of Du et al.'s Table 3."""

from collections.abc import Sequence
from dataclasses import dataclass

from translation.markup.fragments import parse
from translation.markup.tokenisation import TOKENISATIONS

LONG = 100  # tokens; the paper's word aligner dropped longer sentences


@dataclass(frozen=True)
class Lengths:
    tokens: int
    mean: float
    percent_long: float


def corpus_statistics(fragments: Sequence[str]) -> dict[str, Lengths]:
    """Under each tokenisation, and with no markup."""
    readings = {name: (tokenisation, fragments) for name, tokenisation in TOKENISATIONS.items()}
    readings["no markup"] = (TOKENISATIONS["complete"], [parse(fragment).text for fragment in fragments])
    return {
        name: _summary([len(tokenisation.tokens(text)) for text in texts])
        for name, (tokenisation, texts) in readings.items()
    }


def _summary(lengths: Sequence[int]) -> Lengths:
    return Lengths(sum(lengths), sum(lengths) / len(lengths), 100 * sum(each > LONG for each in lengths) / len(lengths))
