"""The experiment's data: LibreOffice's help as English-French TMX, with whole pages set apart for testing."""

import random
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from recipes.markup.libreoffice import LENGTHS, ORIGINAL, Pair, paragraphs
from recipes.markup.weights import sample
from translation.formats.tmx.model import HEADER_DEFAULTS, Header, Unit, Variant
from translation.formats.tmx.writer import write_tmx
from translation.markup.segment import Segment, escaped

LANGUAGES = ("en", "fr")
TEST_PAGES = 12  # one in this many
TEST_PAIRS = 1000
NEAR = 0.9


class Split(NamedTuple):
    training: list[Pair]
    test: list[Pair]
    overlap: str


def split_help(folder: Path) -> Split:
    french = paragraphs(folder, "fr")
    sides: tuple[list[Pair], list[Pair]] = ([], [])
    for (page, name), english in paragraphs(folder, ORIGINAL).items():
        other = french.get((page, name))
        if other and other.text != english.text and 0 < len(english.text) < LENGTHS.stop:
            is_test = zlib.crc32(page.encode()) % TEST_PAGES == 0
            sides[is_test].append((_in_codes(english), _in_codes(other)))
    training, held = (list(dict.fromkeys(side)) for side in sides)
    seen = {side.text for pair in training for side in pair}
    unseen = [pair for pair in held if seen.isdisjoint(side.text for side in pair)]
    fitted = {side.text for pair in sample(folder) for side in pair}
    fresh = [pair for pair in unseen if fitted.isdisjoint(side.text for side in pair)]
    test = random.Random(0).sample(fresh, min(TEST_PAIRS, len(fresh)))
    overlap = (
        f"Training: {_described(training)}. The test pages have {len(held):,} distinct pairs. "
        f"{len(held) - len(unseen):,} ({1 - len(unseen) / len(held):.1%}) share a side with a training pair, and "
        f"{len(unseen) - len(fresh):,} more helped to fit projection's weights. Both kinds are left out. "
        f"Test: {_described(test)}, of which {_near_share(test, training):.1%} have English that is "
        f"at least {NEAR:.0%} like a training segment's."
    )
    return Split(training, test, overlap)


def _in_codes(segment: Segment) -> Segment:
    """Put each tag inside a TMX code, as in the paper's Figure 2."""
    codes = (tag._replace(markup=f"<ph>{escaped(tag.markup)}</ph>") for tag in segment.tags)
    return Segment(segment.text, tuple(codes))


def as_ut(fragment: str) -> str:
    """Write each <ph> code as the <ut> of TMX 1.1."""
    return re.sub(r"(</?)ph>", r"\1ut>", fragment)


def save_tmx(pairs: Sequence[Pair], path: Path) -> None:
    units = (
        Unit([Variant(language, side.xml, {}, []) for language, side in zip(LANGUAGES, pair, strict=True)], {}, [])
        for pair in pairs
    )
    path.write_text("".join(write_tmx(Header(HEADER_DEFAULTS | {"srclang": "en"}, [], []), units)), "utf-8")


def _described(pairs: Sequence[Pair]) -> str:
    return f"{len(pairs):,} pairs, {sum(bool(pair[0].tags or pair[1].tags) for pair in pairs):,} with tags"


def _near_share(test: Sequence[Pair], training: Sequence[Pair]) -> float:
    known = [english.text for english, _ in training]
    scorer = Levenshtein.normalized_similarity
    nearest = (process.extractOne(english.text, known, scorer=scorer, score_cutoff=NEAR) for english, _ in test)
    return sum(map(bool, nearest)) / len(test)
