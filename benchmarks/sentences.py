"""Japanese sentences to measure or fit on."""

import lzma
import random
from pathlib import Path

from detection.syntax.japanese import parse
from detection.syntax.tree import Tree
from translation.formats.tables import is_table, read_table
from translation.text.protected import Protector


def read_sentences(path: Path) -> list[str]:
    """Read a table's `source` column, or the first cell of each line."""
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    if is_table(data[: data.find(b"\n")], "", ["source"]):
        return [row["source"] for row in read_table(data, path.name, ["source"])]
    return [line.partition("\t")[0] for line in data.decode().splitlines()]


def sample_trees(path: Path, count: int, subtrees: range, seed: int) -> list[Tree]:
    """Parse up to `count` random sentences of a file, or of a folder's tables, that have that many subtrees."""
    files = sorted(path.glob("*.tsv")) if path.is_dir() else [path]
    # Shorter or longer sentences are hardly ever in range, and parsing them all would take minutes.
    texts = sorted({text for file in files for text in read_sentences(file) if 20 <= len(text) <= 120})
    random.Random(seed).shuffle(texts)
    trees: list[Tree] = []
    while texts and len(trees) < count:
        trees += [tree for tree in parse(texts[:32], Protector()) if tree.count_subtrees() in subtrees]
        del texts[:32]
    return trees[:count]
