"""`orikaeshi evaluate`, with its five metrics, against sacreBLEU's command with its three. Both test significance.

    python -m benchmarks.evaluation ../shared/data/eval/business.tsv

The two systems are the table's English references with words dropped, replaced and moved at random.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.timings import Table, duration
from translation.formats.tables import read_table

COMMANDS = {
    "`orikaeshi evaluate`": "config.cli evaluate test.csv first.txt second.txt --to en",
    "`sacrebleu`": "sacrebleu references.txt -i first.txt second.txt -f text -m bleu chrf ter --paired-bs",
}


def garbled(text: str, share: float, vocabulary: Sequence[str], chance: random.Random) -> str:
    words: list[str] = []
    for word in text.split():
        change = chance.choice(["drop", "replace", "move"]) if chance.random() < share else ""
        place = chance.randint(0, len(words)) if change == "move" else len(words)
        words[place:place] = [] if change == "drop" else [chance.choice(vocabulary) if change == "replace" else word]
    return " ".join(words) or text


def save_test_set(folder: Path, rows: Sequence[tuple[str, str]]) -> None:
    with (folder / "test.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("source", "reference"), *rows])
    references, chance = [reference for _, reference in rows], random.Random(0)
    vocabulary = " ".join(references).split()
    for name, share in {"references": 0, "first": 0.3, "second": 0.4}.items():
        lines = (garbled(each, share, vocabulary, chance) + "\n" for each in references)
        (folder / f"{name}.txt").write_text("".join(lines), encoding="utf-8")


def timed_command(command: str, folder: Path) -> str:
    before, start = os.times(), time.perf_counter()
    variables = os.environ | {"ORIKAESHI_HOME": str(folder / "home"), "PYTHONPATH": str(Path(__file__).parents[1])}
    subprocess.run([sys.executable, "-m", *command.split()], cwd=folder, env=variables, check=True, capture_output=True)
    used = sum(os.times()[2:4]) - sum(before[2:4])
    return f"{duration(time.perf_counter() - start)} ({duration(used)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--segments", type=int, default=2000)
    options = parser.parse_args()
    read = read_table(options.table.read_bytes(), options.table.name, ["source", "reference"])
    rows = [(row["source"], row["reference"]) for row in read][: options.segments]
    with tempfile.TemporaryDirectory() as name, Table("By the clock (processor time)") as table:
        folder = Path(name)
        timed_command("config.cli tm_list", folder)  # makes the data folder
        for size in (len(rows) // 10, len(rows)):
            save_test_set(folder, rows[:size])
            for label, command in COMMANDS.items():
                table.put(label, timed_command(command, folder), f"{size:,} segments")


if __name__ == "__main__":
    main()
