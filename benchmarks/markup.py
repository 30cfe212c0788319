"""How many tags land exactly when a source's are projected onto the plain text of its reference.

    python -m benchmarks.markup ../shared/data/eval/tagged-*.tsv --encoder ENCODER --engine ENGINE

ENCODER is `encoder/runtime` in the data folder. A table's name ends in its languages, as in `-en-ja.tsv`.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.engine import print_row
from translation.encoder import Encoder
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.formats.tables import read_table
from translation.markup.errors import exactly_placed, has_same_tags
from translation.markup.fragments import is_well_formed, parse
from translation.markup.projection.projector import PhraseTranslator, Projector
from translation.markup.segment import Segment

COLUMNS = ["Set", "Evidence", "Elements", "Exact", "First half", "Second half", "Intact segments", "Segments a second"]


def tagged_pairs(table: Path) -> list[tuple[Segment, Segment]]:
    rows = read_table(table.read_bytes(), table.name, ["source", "reference"])
    return [(source, parse(row["reference"])) for row in rows if (source := parse(row["source"])).tags]


def measure(
    pairs: Sequence[tuple[Segment, Segment]], projector: Projector, translate: PhraseTranslator | None
) -> list[str]:
    """Measure one set, as a row of the table.

    The halves are alternate segments. An intact segment is well-formed, and has every tag once and the same text.
    """
    start = time.process_time()
    placed = projector.project([source for source, _ in pairs], [reference.text for _, reference in pairs], translate)
    seconds = time.process_time() - start
    exact, elements, intact = [], [], 0
    for (source, reference), segment in zip(pairs, placed, strict=True):
        written = parse(segment.xml)
        exact.append(exactly_placed(written, reference))
        elements.append(len(source.elements))
        intact += is_well_formed(segment.xml) and has_same_tags(written, source) and written.text == reference.text
    shares = [
        f"{sum(exact[part]) / sum(elements[part]):.1%}" for part in (slice(None), slice(0, None, 2), slice(1, None, 2))
    ]
    return [f"{sum(elements):,}", *shares, f"{intact:,} of {len(pairs):,}", f"{len(pairs) / seconds:,.0f}"]


def phrase_translator(folder: Path, source: str, target: str) -> PhraseTranslator:
    translator = Translator(CTranslateEngine(folder, threads=1))
    return lambda phrases: [each.text for each in translator.translate(phrases, source, target)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--encoder", type=Path)
    parser.add_argument("--engine", type=Path)
    options = parser.parse_args()
    encoder = Encoder(options.encoder, threads=1) if options.encoder else None
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    for table in options.tables:
        pairs = tagged_pairs(table)
        source, target = table.stem.split("-")[-2:]
        if encoder:
            print_row([table.stem, "Encoder", *measure(pairs, Projector(encoder), None)])
        if options.engine and (options.engine / f"{source}-{target}").is_dir():
            translate = phrase_translator(options.engine, source, target)
            print_row([table.stem, "No encoder; phrases translated", *measure(pairs, Projector(), translate)])
        print_row([table.stem, "Neither", *measure(pairs, Projector(), None)])


if __name__ == "__main__":
    main()
