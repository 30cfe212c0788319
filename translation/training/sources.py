"""Read a corpus's pairs from its tables, tab-separated files or TMX files."""

import glob
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from translation.errors import UserError
from translation.formats.tables import read_table
from translation.formats.tmx.reader import read_tmx
from translation.markup.errors import has_reference_only_tags
from translation.markup.fragments import parse
from translation.markup.methods import training_text
from translation.memory import languages
from translation.training.recipe import Corpus

Pair = tuple[str, str]


def read_pairs(corpus: Corpus, source: str, target: str, markup: str = "") -> Iterator[Pair | None]:
    """Yields pairs as the markup method wants them, or None for one with tags only in its translation."""
    # A file's own name may hold brackets, which a glob would misread.
    names = [corpus.files] if Path(corpus.files).is_file() else sorted(glob.glob(corpus.files))  # noqa: PTH207
    if not names:
        raise UserError(f"There is no file {corpus.files}.")
    for path in map(Path, names):
        name = path.name.removesuffix(".xz")
        is_tmx = name.lower().endswith(".tmx")
        try:
            with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
                if is_tmx:
                    pairs = _tmx_pairs(file, name if len(names) > 1 else corpus.name, source, target)
                elif corpus.columns:
                    pairs = _headerless_pairs(file.read().decode("utf-8-sig"), corpus, source, target)
                else:
                    pairs = _table_pairs(file.read(), name, source, target)
                yield from (_of_fragments(pair, markup) for pair in pairs) if is_tmx or markup else pairs
        except (OSError, EOFError, lzma.LZMAError, UnicodeDecodeError) as error:
            raise UserError(f"{path} cannot be read: {error}") from error


def _of_fragments(pair: Pair, markup: str) -> Pair | None:
    source, target = map(parse, pair)
    if has_reference_only_tags(source, target):
        return None
    return training_text(source, markup), training_text(target, markup)


def _tmx_pairs(file: IO[bytes], name: str, source: str, target: str) -> Iterator[Pair]:
    held: set[str] = set()
    for unit in read_tmx(file, name)[1]:
        held.update(languages.normalise(variant.language) for variant in unit.variants)
        yield from ((one.segment, other.segment) for one, other in languages.pairs(unit, source, target))
    for language in (source, target):
        if not any(languages.compatible(language, tag) for tag in held):
            raise UserError(f"{name} has nothing in {language}. It has {languages.listed(held)}.")


def _table_pairs(data: bytes, name: str, source: str, target: str) -> Iterator[Pair]:
    columns = source.casefold(), target.casefold()
    return ((row[columns[0]], row[columns[1]]) for row in read_table(data, name, columns))


def _headerless_pairs(text: str, corpus: Corpus, source: str, target: str) -> Iterator[Pair]:
    if not {source, target} <= set(corpus.columns):
        raise UserError(f"{corpus.name} holds {', '.join(map(str, corpus.columns))}, not {source} and {target}.")
    for line in filter(None, text.split("\n")):
        cells = dict(zip(corpus.columns, line.split("\t"), strict=False))
        yield cells.get(source, ""), cells.get(target, "")
