"""How well questions find open choices, how often ordinary text gets one, and what they cost.

python -m benchmarks.questions FOLDER [--half even|odd] [--show]

FOLDER holds `open-choices.tsv`, `business.tsv` and `general.tsv`.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.sentences import read_sentences
from detection.questions.finder import questions_in
from detection.questions.question import Question
from detection.syntax.japanese import parse
from translation.formats.tables import read_table
from translation.text.protected import Protector


def asked(texts: Sequence[str]) -> list[list[Question]]:
    return [questions_in(tree, "ja") for tree in parse(texts, Protector())]


def open_choices(path: Path, half: str | None, show: bool) -> None:
    rows = list(read_table(path.read_bytes(), path.name, ["source", "span", "kind"]))
    rows = rows[half == "odd" :: 2] if half else rows
    total, hits = Counter[str](), Counter[str]()
    for row, questions in zip(rows, asked([row["source"] for row in rows]), strict=True):
        start, is_clear = row["source"].find(row["span"]), row["kind"] == "none"
        is_hit = any(
            is_clear or (each["start"] < start + len(row["span"]) and start < each["end"]) for each in questions
        )
        total[row["kind"]] += 1
        hits[row["kind"]] += is_hit
        if show and is_hit == is_clear:
            print(row["kind"], row["source"], row["span"], [each["question"]["ja"] for each in questions])
    clear, pestered = total.pop("none"), hits.pop("none")
    print(", ".join(f"{kind} {hits[kind]}/{count}" for kind, count in total.items()))
    print(f"Marked spans with a question: {hits.total()} of {total.total()} ({hits.total() / total.total():.0%}).")
    print(f"Clear sentences with a question: {pestered} of {clear} ({pestered / clear:.0%}).")


def ordinary_text(path: Path, show: bool) -> None:
    texts = read_sentences(path)
    asked(texts[:50])  # loads the parser and the lexicon
    began = time.process_time()
    trees = parse(texts, Protector())
    parsed = time.process_time()
    found = [questions_in(tree, "ja") for tree in trees]
    share = (time.process_time() - parsed) / (parsed - began)
    kinds = Counter(each["kind"] for questions in found for each in questions)
    print(
        f"{path.name}: {sum(map(bool, found)) / len(texts):.1%} of {len(texts)} sentences get a question: {dict(kinds)}"
    )
    print(f"  Finding them takes {share:.0%} of the processor time that parsing does.")

    pairs = [(each, reading) for questions in found for each in questions for reading in each["readings"]]
    again = [
        reading["text"]
        for (first, reading), questions in zip(pairs, asked([reading["text"] for _, reading in pairs]), strict=True)
        if any(
            each["kind"] == first["kind"] and each["start"] <= first["end"] and first["start"] <= each["end"]
            for each in questions
        )
    ]
    print(f"  {len(again)} of {len(pairs)} readings get a question of the same kind in the same place.")
    if show:
        print(*again, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["even", "odd"], help="only these rows of open-choices.tsv, counted from 0")
    parser.add_argument("--show", action="store_true", help="print the sentences that go wrong")
    options = parser.parse_args()
    open_choices(options.folder / "open-choices.tsv", options.half, options.show)
    for name in ("business.tsv", "general.tsv"):
        ordinary_text(options.folder / name, options.show)


if __name__ == "__main__":
    main()
