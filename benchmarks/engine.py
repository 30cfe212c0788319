"""Quality and speed of the built-in engine against a baseline, in one run.

    python -m benchmarks.engine ../shared/engine ../shared/data/eval/business.tsv ../shared/data/eval/general.tsv

Each table has a Japanese `source` column and an English `reference` column.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from translation.engines.ctranslate import CTranslateEngine
from translation.engines.folders import BUILTIN_FOLDER
from translation.formats.tables import read_table

COLUMNS = ["ja-en chrF", "ja-en BLEU", "en-ja chrF", "en-ja BLEU (characters)", "Round trips a second"]


def quality(engine: CTranslateEngine, japanese: Sequence[str], english: Sequence[str]) -> list[float]:
    forward, back = engine.translate(japanese, "ja", "en"), engine.translate(english, "en", "ja")
    scored = [(CHRF(), forward, english), (BLEU(), forward, english)]
    scored += [(CHRF(), back, japanese), (BLEU(tokenize="char"), back, japanese)]
    return [metric.corpus_score(translations, [references]).score for metric, translations, references in scored]


def round_trips_a_second(engine: CTranslateEngine, japanese: Sequence[str]) -> float:
    start = time.perf_counter()
    engine.translate(engine.translate(japanese, "ja", "en"), "en", "ja")
    return len(japanese) / (time.perf_counter() - start)


def compare(baseline: CTranslateEngine, engine: CTranslateEngine, table: Path, repeats: int) -> None:
    rows = read_table(table.read_bytes(), table.name, ["source", "reference"])
    japanese, english = [row["source"] for row in rows], [row["reference"] for row in rows]
    before, after = quality(baseline, japanese, english), quality(engine, japanese, english)
    # In turns, so that other work on the machine slows both alike.
    turns = [[round_trips_a_second(each, japanese) for each in (baseline, engine)] for _ in range(repeats)]
    before.append(max(turn[0] for turn in turns))
    after.append(max(turn[1] for turn in turns))
    changes = [
        f"{new - old:+.1f}" if "chrF" in column or not old else f"{new / old:.2f}x"
        for column, old, new in zip(COLUMNS, before, after, strict=True)
    ]
    name = f"{table.name} ({len(rows):,})"
    print_row([name, "baseline", *(f"{figure:.1f}" for figure in before)])
    print_row([name, engine.folder.name, *(f"{figure:.1f}" for figure in after)])
    print_row([name, "change", *changes])


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--engine", type=Path, default=BUILTIN_FOLDER)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3, help="timed runs, of which the fastest counts")
    options = parser.parse_args()
    baseline, engine = (CTranslateEngine(folder, options.threads) for folder in (options.baseline, options.engine))
    print_row(["Set", "Engine", *COLUMNS])
    print_row(["---"] * (2 + len(COLUMNS)))
    for table in options.tables:
        compare(baseline, engine, table, max(1, options.repeats))


if __name__ == "__main__":
    main()
