"""How well a measure agrees with labelled translations, each judged as a user's own at the default threshold.

    python -m benchmarks.meaning ../shared/data/eval/{engine-judgements,fluent-errors}.tsv --home HOME [--measure paper]

A table has `source` and `translation`, and says which are wrong in `label` (right or wrong), `good` (y or n) or `error`
(none, or its kind). It may also have `from` (ja or en), `system`, and `bad_spans`: the `start-end` of each stretch of
the source that is at fault. With `--fallback` the translations are treated as a language that no model knows.
For `--measure chat`, name the server with `--chat URL MODEL`, and put any key in the variable CHAT_KEY.
"""

import argparse
import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu

from benchmarks import scratch_site
from benchmarks.engine import print_row
from detection.analysis import Analysis
from detection.inquiry import Unit
from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import MEASURES
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator
from translation.formats.tables import Row, read_table

COLUMNS = ["Set", "Rows", "AUC", "Wrong that pass", "Right that pass", "Failed that are wrong", "MCC of underlines"]
PEOPLE = "human"  # the `system` of translations that people made
UNKNOWN = "und"


class Disguised:
    """The built-in engine, with the language that is not the source's going by another name."""

    def __init__(self, source: str, target: str) -> None:
        self._engine, self._real = engine_in(BUILTIN_FOLDER), {source: source, UNKNOWN: target}

    def signature(self, source: str, target: str) -> str:
        return self._engine.signature(self._real[source], self._real[target])

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        return self._engine.translate(texts, self._real[source], self._real[target])


def analyse(rows: Sequence[Row], measure: str, is_fallback: bool) -> list[Analysis]:
    from revision.checks.detectors import build_detector

    found: dict[int, Analysis] = {}
    for source, target in (("ja", "en"), ("en", "ja")):
        if own := {
            at: Unit(row["source"], row["translation"])
            for at, row in enumerate(rows)
            if row.get("from", "ja") == source
        }:
            translator = Translator(Disguised(source, target) if is_fallback else engine_in(BUILTIN_FOLDER))
            detector = build_detector(
                translator, source=source, target=UNKNOWN if is_fallback else target, measure=measure
            )
            found.update(zip(own, detector.analyze(list(own.values())), strict=True))
    return [found[at] for at in range(len(rows))]


def groups(name: str, rows: Sequence[Row]) -> Iterator[tuple[str, list[int]]]:
    """Yield all the machine translations, and then the rows of each language or system, if there are several."""
    yield name, [at for at, row in enumerate(rows) if row.get("system") != PEOPLE]
    for column in ("from", "system"):
        values = sorted({row.get(column, "") for row in rows})
        for value in values if len(values) > 1 else ():
            yield f"{name}, {value}", [at for at, row in enumerate(rows) if row[column] == value]


def figures(rows: Sequence[Row], found: Sequence[Analysis]) -> list[str]:
    wrong = np.array(list(map(is_wrong, rows)))
    scores, verdicts = np.array([each["score"] for each in found]), np.array([each["verdict"] for each in found])
    shares = [(verdicts == "passed")[wrong], (verdicts == "passed")[~wrong], wrong[verdicts == "failed"]]
    return [
        str(len(rows)),
        f"{auc(scores[~wrong], scores[wrong]):.3f}",
        *(f"{share.mean():.0%}" if len(share) else "" for share in shares),
        f"{underline_mcc(rows, found):.2f}" if "bad_spans" in rows[0] else "",
    ]


def is_wrong(row: Row) -> bool:
    if "label" in row or "good" in row:
        return row.get("label") == "wrong" or row.get("good") == "n"
    return row["error"] != "none" if "error" in row else bool(row["bad_spans"])


def auc(right: NDArray[np.float64], wrong: NDArray[np.float64]) -> float:
    """Return the chance that a right translation scores above a wrong one."""
    return (
        float(mannwhitneyu(right, wrong).statistic / (len(right) * len(wrong)))
        if len(right) and len(wrong)
        else math.nan
    )


def underline_mcc(rows: Sequence[Row], found: Sequence[Analysis]) -> float:
    """Return Matthews' correlation between underlined and labelled characters, over all the sources."""
    total = marked = underlined = both = 0
    for row, analysis in zip(rows, found, strict=True):
        theirs = {at for span in row["bad_spans"].split() for at in range(*map(int, span.split("-")))}
        ours = {at for span in analysis["flagged"] for at in range(span["start"], span["end"])}
        total, marked, underlined = total + len(row["source"]), marked + len(theirs), underlined + len(ours)
        both += len(ours & theirs)
    spread = math.sqrt(marked * underlined * (total - marked) * (total - underlined))
    return (both * total - marked * underlined) / spread if spread else 0.0


def add_chat(url: str, model: str) -> None:
    from revision.engines.models import ConfiguredEngine

    key = os.environ.get("CHAT_KEY", "")
    ConfiguredEngine.objects.create(name="chat", kind="openai", url=url, model=model, key=key, languages=["ja", "en"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--measure", choices=MEASURES, default=DEFAULT_MEASURE)
    parser.add_argument("--fallback", action="store_true")
    parser.add_argument("--chat", nargs=2, metavar=("URL", "MODEL"), help="the tables' text is sent there")
    options = parser.parse_args()
    if MEASURES[options.measure].asks_chat and not options.chat:
        parser.error(f"--measure {options.measure} needs --chat")
    scratch_site.set_up(options.home)
    if options.chat:
        add_chat(*options.chat)
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    for table in options.tables:
        rows = read_table(table.read_bytes(), table.name, ["source", "translation"])
        found = analyse(rows, options.measure, options.fallback)
        for name, chosen in groups(table.stem, rows):
            print_row([name, *figures([rows[at] for at in chosen], [found[at] for at in chosen])])


if __name__ == "__main__":
    main()
