"""Parallel text is cleaned here, and its development pairs are set apart."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from translation.errors import UserError
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Corpus
from translation.training.sources import Pair, read_pairs

MAX_LENGTH_RATIO = 3
# Lets a short term have a long gloss.
LENGTH_SLACK = 10
MAX_DEVELOPMENT_SHARE = 0.05
# A sentence of up to this many bytes is a stock phrase, which any corpus may hold.
STOCK_PHRASE_BYTES = 24
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass
class Part:
    """A part is what is left of one corpus after cleaning."""

    corpus: Corpus
    rows: int
    training: list[Pair]
    development: list[Pair]
    reference_only: int = 0
    """This counts the rows dropped because their translation has tags that their source lacks."""


def load_parts(
    corpora: Sequence[Corpus],
    source: str,
    target: str,
    encoder: Callable[[], PretrainedEncoder],
    development_pairs: int,
    markup: str = "",
    test_sets: Sequence[Path] = (),
) -> list[Part]:
    excluded = {sentence for test_set in test_sets for sentence in _sentences_of(test_set)}
    parts = []
    seen: set[Pair] = set()
    for corpus in corpora:
        rows = list(read_pairs(corpus, source, target, markup))
        pairs = [pair for pair in dict.fromkeys(clean(filter(None, rows))) if pair not in seen]
        seen.update(pairs)
        if pairs and corpus.keep < 1:
            pairs = most_general(pairs, corpus.keep, encoder())
        parts.append(Part(corpus, len(rows), pairs, [], rows.count(None)))
    hold_out(parts, development_pairs, excluded)
    if not any(part.training for part in parts):
        raise UserError("Too few usable pairs are left to train on, after cleaning and setting some apart for testing.")
    return parts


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
    """Keeps the pairs whose pieces are commoner in the encoder's text than in this corpus (Moore-Lewis selection)."""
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


def hold_out(parts: Sequence[Part], size: int, excluded: Set[str] = frozenset()) -> None:
    """Move pairs to development, and drop every training pair that shares either side with one of them."""
    for part in parts:
        if not part.corpus.dictionary:
            count = min(size, max(1, int(MAX_DEVELOPMENT_SHARE * len(part.training))))
            part.development = sorted(part.training, key=_lot)[:count]
    held = {*excluded, *(_letters(text) for part in parts for pair in part.development for text in pair)}
    for part in parts:
        part.training = [pair for pair in part.training if held.isdisjoint(map(_letters, pair))]


def _sentences_of(test_set: Path) -> set[str]:
    try:
        text = unicodedata.normalize("NFKC", test_set.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise UserError(
            f"{test_set} must be UTF-8 text, with a sentence in each line or tab-separated cell."
        ) from error
    sentences = map(_letters, re.split(r"[\t\n]", text))
    return {sentence for sentence in sentences if len(sentence.encode()) > STOCK_PHRASE_BYTES}


def _lot(pair: Pair) -> bytes:
    """Gives a random order that is the same in both directions, and that more data barely disturbs."""
    return hashlib.sha256("\t".join(sorted(pair)).encode()).digest()


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()
