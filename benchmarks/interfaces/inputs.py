"""The files and texts that every interface is given."""

import csv
import random
from pathlib import Path

from benchmarks.sample_documents import markdown
from benchmarks.tmx import sample_pairs, save_tmx
from translation.formats.tables import read_table

MESSAGE, DOCUMENT, SEGMENTS, TERMS, UNITS = 10, 100, 200, 500, 10_000


class Inputs:
    def __init__(self, data: Path, folder: Path, scale: int) -> None:
        self.name, self.folder = f"x{scale}", folder
        business, tagged = (_rows(data / "eval" / name) for name in ("business.tsv", "tagged-software-en-ja.tsv"))
        sentences = list(dict.fromkeys(row["source"] for row in business))
        self.sentence = self._file("sentence.txt", sentences.pop().encode())
        self.message = self._file("message.txt", "\n".join(sentences.pop() for _ in range(MESSAGE * scale)).encode())
        held = [sentences.pop() for _ in range(DOCUMENT * scale)]
        self.document = self._file("notice.md", markdown(held))
        held[::10] = [sentences.pop() for _ in held[::10]]
        self.version = self._file("revised.md", markdown(held))
        self.lines = self._table("plain.csv", ["source"], [[each] for each in held])
        self.tagged = self._table("tagged.csv", ["source"], [[row["source"]] for row in tagged[: DOCUMENT * scale]])
        outputs = [[row["source"], row["reference"], row["reference"][1:], row["reference"][:-2]] for row in tagged]
        self.outputs = self._table("outputs.csv", ["source", "reference", "one", "two"], outputs[: SEGMENTS * scale])
        self.terms = self._table("terms.csv", ["ja", "en"], [[f"第{n}課", f"Unit {n}"] for n in range(TERMS * scale)])
        self.tmx = folder / "units.tmx"
        save_tmx(self.tmx, sample_pairs(data / "parallel", UNITS * scale))

    def _file(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def _table(self, name: str, header: list[str], rows: list[list[str]]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return self.folder / name


def _rows(path: Path) -> list[dict[str, str]]:
    rows = read_table(path.read_bytes(), path.name, ["source"])
    return random.Random(1).sample(rows, len(rows))
