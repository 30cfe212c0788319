"""Bunsetsu trees from GiNZA, holding UniDic's words."""

import threading
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from detection.syntax.pipelines import load_pipeline
from detection.syntax.tree import Phrase, Tree
from translation.text.protected import Protector
from translation.text.spans import Span
from translation.text.words import Analysable, Lexeme, Word, words

_ginza_lock = threading.Lock()  # its tokenizer is not thread-safe


def parse(texts: Sequence[str], protector: Protector) -> list[Tree]:
    analysables = [Analysable.of(text, protector.find(text)) for text in texts]
    with _ginza_lock:
        documents = list(_ginza().pipe([analysable.text for analysable in analysables], batch_size=64))
    return [_tree(analysable, document) for analysable, document in zip(analysables, documents, strict=True)]


@cache
def signature() -> str:
    return f"ginza-{version('ja_ginza')}+unidic-lite-{version('unidic-lite')}"


def can_start_phrase(previous: Lexeme, lexeme: Lexeme) -> bool:
    """Tell whether a phrase can start at this word.

    Every tree that `parse` makes agrees, so some scores are known without parsing.
    """
    return not lexeme.is_function and not (previous.is_numeral and lexeme.is_numeral)


@cache
def _ginza() -> Any:
    # Its list of strings takes most of the loading time, and the model looks words up by their hashes.
    return load_pipeline("ja_ginza", exclude=["ner", "attribute_ruler", "compound_splitter", "strings"])


def _tree(analysable: Analysable, document: Any) -> Tree:
    text = analysable.original
    all_words = words(analysable)
    offsets = [analysable.offsets[token.idx] for token in document]
    labels = document.user_data.get("bunsetu_bi_labels", [])
    starts = _phrase_starts({offset for offset, label in zip(offsets, labels, strict=True) if label == "B"}, all_words)
    phrase_of = [bisect_right(starts, offset) - 1 for offset in offsets]

    last = len(starts) - 1
    heads = [last] * last
    depths = [len(document)] * last
    for token in document:
        number = phrase_of[token.i]
        ancestors = [phrase_of[ancestor.i] for ancestor in token.ancestors]
        if number < last and len(ancestors) < depths[number]:
            # Bunsetsu depend rightwards. A leftward link follows its head's, and further sentences hang on the last.
            heads[number] = next((phrase for phrase in ancestors if phrase > number), last)
            depths[number] = len(ancestors)

    held: list[list[Word]] = [[] for _ in starts]
    for word in all_words:
        held[bisect_right(starts, word.start) - 1].append(word)
    spans = map(Span, starts, [*starts[1:], len(text)])
    return Tree(text, list(map(Phrase, spans, [*heads, None], map(tuple, held))))


def _phrase_starts(proposed: set[int], all_words: Sequence[Word]) -> list[int]:
    """Return GiNZA's boundaries, less those that would cut a word or leave a phrase with no word to start it."""
    starts = [0]
    previous = None
    boundary = None
    for word in all_words:
        if word.start in proposed:
            boundary = word.start
        if not word.lexeme.is_punctuation:
            if boundary and previous and can_start_phrase(previous, word.lexeme):
                starts.append(boundary)
            previous, boundary = word.lexeme, None
    return starts
