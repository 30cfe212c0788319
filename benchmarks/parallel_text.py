"""The sentence pairs that the meaning measure learns from, split so that no pair serves two purposes."""

import lzma
import random
from pathlib import Path

from translation.formats.tables import read_table

Pair = tuple[str, str]  # Japanese, English

WORKPLACE = Path(__file__).parents[1] / "recipes" / "builtin" / "workplace"
# For each corpus, the pairs that fit the weights, and the most that the word table takes from the rest.
SHARES = {
    "workplace": (2200, 10_000),
    "cocoa_mt": (700, 3000),
    "tufs": (300, 1000),
    "jec_basic": (300, 5000),
    "tatoeba": (500, 210_000),
    "stock_phrases": (0, 100),
    "kyoto_wiki": (150, 60_000),
    "libreoffice": (100, 10_000),
    "mozilla": (100, 10_000),
    "django_docs": (0, 8000),
    "cataclysm_dda": (0, 25_000),
}


def read_pairs(corpora: Path, name: str) -> list[Pair]:
    """In a random order that is always the same."""
    if name == "workplace":
        tables = [read_table(path.read_bytes(), path.name, ["ja", "en"]) for path in sorted(WORKPLACE.glob("*.tsv"))]
        pairs = [(row["ja"], row["en"]) for rows in tables for row in rows]
    else:
        with lzma.open(corpora / f"{name}.tsv.xz", "rt", encoding="utf-8") as lines:
            pairs = [(japanese, english.strip()) for japanese, _, english in (line.partition("\t") for line in lines)]
    random.Random(0).shuffle(pairs)
    return pairs


def pairs_for_weights(corpora: Path) -> dict[str, list[Pair]]:
    return {name: read_pairs(corpora, name)[:count] for name, (count, _) in SHARES.items() if count}


def pairs_for_table(corpora: Path) -> list[Pair]:
    return [pair for name, (held, most) in SHARES.items() for pair in read_pairs(corpora, name)[held : held + most]]
