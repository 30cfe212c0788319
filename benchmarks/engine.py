"""Measure the quality and speed of the built-in engine against a baseline, in one run.

    python -m benchmarks.engine BASELINE ../shared/data/eval/business.tsv ../shared/data/eval/general.tsv

BASELINE is a folder of models, such as `translation/engines/builtin` in a checkout of release 0.1.0.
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
from translation.engines.translator import Translator
from translation.formats.tables import read_table

COLUMNS = ["ja-en chrF", "ja-en BLEU", "en-ja chrF", "en-ja BLEU (characters)", "Round trips a CPU second"]


def translate(engine: CTranslateEngine, texts: Sequence[str], source: str, target: str) -> list[str]:
    """Translate as the product does, with protected spans and computed wording, but with nothing stored."""
    return [translation.text for translation in Translator(engine).translate(texts, source, target)]


def quality(engine: CTranslateEngine, japanese: Sequence[str], english: Sequence[str]) -> list[float]:
    forward, back = translate(engine, japanese, "ja", "en"), translate(engine, english, "en", "ja")
    scored = [(CHRF(), forward, english), (BLEU(), forward, english)]
    scored += [(CHRF(), back, japanese), (BLEU(tokenize="char"), back, japanese)]
    return [metric.corpus_score(translations, [references]).score for metric, translations, references in scored]


def round_trips_a_second(engine: CTranslateEngine, japanese: Sequence[str]) -> float:
    """Count by the processor's time, which other work on the machine disturbs less than the clock's."""
    start = time.process_time()
    translate(engine, translate(engine, japanese, "ja", "en"), "en", "ja")
    return len(japanese) / (time.process_time() - start)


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
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3, help="timed runs, of which the fastest counts")
    options = parser.parse_args()
    baseline, engine = (CTranslateEngine(folder, options.threads) for folder in (options.baseline, options.engine))
    print_row(["Set", "Engine", *COLUMNS])
    print_row(["---"] * (2 + len(COLUMNS)))
    for table in options.tables:
        compare(baseline, engine, table, max(1, options.repeats))


if __name__ == "__main__":
    main()
