"""Read parallel text, clean it, and set a development set apart."""

import glob
import hashlib
import lzma
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from translation.errors import UserError
from translation.formats.tables import read_table
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Corpus

Pair = tuple[str, str]

MAX_LENGTH_RATIO = 3
# Lets a short term have a long gloss.
LENGTH_SLACK = 10
MAX_DEVELOPMENT_SHARE = 0.05
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass
class Part:
    """What is left of one corpus."""

    corpus: Corpus
    rows: int
    training: list[Pair]
    development: list[Pair]


def load_parts(
    corpora: Sequence[Corpus],
    source: str,
    target: str,
    encoder: Callable[[], PretrainedEncoder],
    development_pairs: int,
) -> list[Part]:
    parts = []
    seen: set[Pair] = set()
    for corpus in corpora:
        rows = list(read_pairs(corpus, source, target))
        pairs = [pair for pair in dict.fromkeys(clean(rows)) if pair not in seen]
        seen.update(pairs)
        if pairs and corpus.keep < 1:
            pairs = most_general(pairs, corpus.keep, encoder())
        parts.append(Part(corpus, len(rows), pairs, []))
    hold_out(parts, development_pairs)
    if not any(part.training for part in parts):
        raise UserError("Too few usable pairs are left to train on, after cleaning and setting some apart for testing.")
    return parts


def read_pairs(corpus: Corpus, source: str, target: str) -> Iterator[Pair]:
    # A file's own name may hold brackets, which a glob would misread.
    names = [corpus.files] if Path(corpus.files).is_file() else sorted(glob.glob(corpus.files))  # noqa: PTH207
    if not names:
        raise UserError(f"There is no file {corpus.files}.")
    for path in map(Path, names):
        try:
            data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
            if corpus.columns:
                yield from _headerless_pairs(data.decode("utf-8-sig"), corpus, source, target)
            else:
                yield from _table_pairs(data, path.name.removesuffix(".xz"), source, target)
        except (OSError, lzma.LZMAError, UnicodeDecodeError) as error:
            raise UserError(f"{path} cannot be read: {error}") from error


def _table_pairs(data: bytes, name: str, source: str, target: str) -> Iterator[Pair]:
    columns = source.casefold(), target.casefold()
    return ((row[columns[0]], row[columns[1]]) for row in read_table(data, name, columns))


def _headerless_pairs(text: str, corpus: Corpus, source: str, target: str) -> Iterator[Pair]:
    if not {source, target} <= set(corpus.columns):
        raise UserError(f"{corpus.name} holds {', '.join(map(str, corpus.columns))}, not {source} and {target}.")
    for line in filter(None, text.split("\n")):
        cells = dict(zip(corpus.columns, line.split("\t"), strict=False))
        yield cells.get(source, ""), cells.get(target, "")


def clean(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Normalise, and drop pairs that are empty, untranslated, garbled or of very unequal length."""
    for pair in pairs:
        source, target = (" ".join(unicodedata.normalize("NFKC", text).split()) for text in pair)
        # Bytes even out the scripts: a kanji is three, and says about as much as three letters.
        shorter, longer = sorted((len(source.encode()), len(target.encode())))
        balanced = shorter > 0 and longer <= MAX_LENGTH_RATIO * shorter + LENGTH_SLACK
        if balanced and source != target and "\ufffd" not in source + target:
            yield source, target


def most_general(pairs: list[Pair], share: float, encoder: PretrainedEncoder) -> list[Pair]:
    """Moore-Lewis selection with unigrams: prefer pieces commoner in the encoder's text than in this corpus."""
    scores = np.zeros(len(pairs))
    for texts in zip(*pairs, strict=True):
        encoded = encoder.pieces.encode(list(texts))
        lengths = np.array([len(ids) for ids in encoded])
        ids = np.fromiter(chain.from_iterable(encoded), np.int32)
        generality = encoder.log_probabilities[ids] - np.log(np.bincount(ids)[ids] / len(ids))
        generality[ids == encoder.pieces.unk_id()] = generality.min()
        totals = np.bincount(np.repeat(np.arange(len(pairs)), lengths), generality, len(pairs))
        scores += totals / lengths.clip(1)
    best = np.argsort(-scores, kind="stable")[: round(share * len(pairs))]
    return [pairs[index] for index in sorted(best)]


def hold_out(parts: Sequence[Part], size: int) -> None:
    """Move pairs to development, and drop every training pair that shares either side with one of them."""
    for part in parts:
        if not part.corpus.dictionary:
            count = min(size, max(1, int(MAX_DEVELOPMENT_SHARE * len(part.training))))
            part.development = sorted(part.training, key=_lot)[:count]
    held = {_letters(text) for part in parts for pair in part.development for text in pair}
    for part in parts:
        part.training = [pair for pair in part.training if held.isdisjoint(map(_letters, pair))]


def _lot(pair: Pair) -> bytes:
    """A random order that is the same in both directions, and that more data barely disturbs."""
    return hashlib.sha256("\t".join(sorted(pair)).encode()).digest()


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()
