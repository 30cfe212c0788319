"""English phrase trees from spaCy. A phrase is, like a bunsetsu, a content word with the small words that serve it."""

import json
import threading
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from detection.syntax.pipelines import load_pipeline
from detection.syntax.tree import Phrase, Tree
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.text.any_words import words_in
from translation.text.protected import Protector
from translation.text.spans import Span
from translation.text.words import STAND_IN, Analysable, Word

PARSER_FOLDER = "english-parser"

_PARTS_OF_SPEECH = {"NOUN": "名詞", "PROPN": "名詞", "VERB": "動詞", "ADJ": "形容詞", "ADV": "副詞"}
_BEFORE_THEIR_HEAD = {
    *("det", "predet", "poss", "case", "amod", "compound", "nummod", "nmod", "quantmod"),
    *("aux", "auxpass", "neg", "mark", "expl", "intj", "preconj"),
}
_SUBJECTS = ("nsubj", "nsubjpass")
_lock = threading.Lock()


def parse(texts: Sequence[str], protector: Protector, folder: Path) -> list[Tree]:
    protected = [protector.find(text) for text in texts]
    analysables = list(map(Analysable.of, texts, protected))
    # The English model takes X for a name, as the Japanese analysers do the stand-in.
    readable = [analysable.text.replace(STAND_IN, "X").replace("’", "'") for analysable in analysables]
    with _lock:
        documents = list(_pipeline(folder, signature(folder)).pipe(readable, batch_size=64))
    return list(map(_tree, analysables, protected, documents))


def signature(folder: Path) -> str:
    meta = json.loads((folder / "meta.json").read_bytes())
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def load(folder: Path) -> Any:
    try:
        return load_pipeline(folder, exclude=["ner", "senter"])
    except Exception as error:  # spaCy, Thinc and their serialisers each have errors of their own
        reason = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise EngineError("model", Complaint.BROKEN_PARSER.about(reason)) from error


@lru_cache(maxsize=1)
def _pipeline(folder: Path, version: str) -> Any:
    return load(folder)


def _tree(analysable: Analysable, protected: Sequence[Span], document: Any) -> Tree:
    text = analysable.original
    tokens = [token for token in document if not token.is_space]
    offsets = [analysable.offsets[token.idx] for token in document]
    starts = [0, *(offsets[token.i] for token in _phrase_openers(tokens))]
    phrase_of = [bisect_right(starts, offset) - 1 for offset in offsets]

    # A phrase hangs where its highest word does, so no link can lead back to it. Further sentences hang on the first.
    depths = {token.i: sum(1 for _ in token.ancestors) for token in document}
    highest: dict[int, Any] = {}
    for token in sorted(document, key=lambda token: depths[token.i]):
        highest.setdefault(phrase_of[token.i], token)
    root, *others = list(highest) or [0]
    heads = {number: phrase_of[highest[number].head.i] if depths[highest[number].i] else root for number in others}

    held: list[list[Word]] = [[] for _ in starts]
    token_at = dict(zip(offsets, document, strict=True))
    for word in words_in(text, protected, "en"):
        held[bisect_right(starts, word.start) - 1].append(_tagged(word, token_at.get(word.start)))
    spans = map(Span, starts, [*starts[1:], len(text)])
    tree = Tree(text, list(map(Phrase, spans, map(heads.get, range(len(starts))), map(tuple, held))), is_spaced=True)
    return tree.renumbered(_heads_last(tree, root))


def _phrase_openers(tokens: Sequence[Any]) -> list[Any]:
    """Return the tokens that start a phrase, after the first. Only a space parts two phrases, and each has a word."""
    openers: list[Any] = []
    last_word = max((token.i for token in tokens if _is_word(token)), default=0)
    is_complete = False
    for previous, token in pairwise(tokens):
        if _is_word(previous):
            is_complete = not _leans_forward(previous)
        elif previous.text in (",", ";", ":", ".", "!", "?") and previous.i and _is_word(previous.nbor(-1)):
            is_complete |= previous.nbor(-1).dep_ != "amod"
        is_spaced = token.idx > previous.idx + len(previous)
        if is_complete and is_spaced and token.i <= last_word and not _leans_back(token, previous):
            openers.append(token)
            is_complete = False
    return openers


def _is_word(token: Any) -> bool:
    return any(map(str.isalnum, token.text))


def _leans_forward(token: Any) -> bool:
    if token.dep_ == "cc" or (token.dep_ == "neg" and token.head.pos_ == "AUX"):
        return True
    if token.pos_ == "AUX" and token.dep_ not in _BEFORE_THEIR_HEAD:
        return any(child.dep_ == "acomp" for child in token.rights)  # "is ready" is one phrase, as "has come" is
    if token.pos_ == "ADP" or token.dep_ in ("prep", "agent"):
        return bool(token.n_rights) or token.dep_ in _BEFORE_THEIR_HEAD
    if token.lower_ == "let":
        return any(child.dep_ == "ccomp" for child in token.rights)
    if token.dep_ in _SUBJECTS and token.pos_ == "PRON":
        return True  # Japanese would leave it out, so alone it has nothing to be compared with
    if token.head.i < token.i:
        return token.dep_ == "case"
    # "Very" in "very late", "how" in "how do we", and "already" in "have already sent".
    return token.dep_ in _BEFORE_THEIR_HEAD or (
        token.dep_ == "advmod" and (token.head.i == token.i + 1 or token.tag_ == "WRB")
    )


def _leans_back(token: Any, previous: Any) -> bool:
    if not _is_word(token):
        return bool(token.whitespace_) and token.text not in ("$", "&")
    is_object = token.tag_ == "PRP" and token.dep_ in ("dobj", "dative")
    is_stranded = token.dep_ == "prep" and not token.n_rights
    is_day = token.like_num and token.head == previous
    follows_verb = token.head == previous or (previous.tag_ == "PRP" and previous.head == token.head)
    return is_day or (follows_verb and (is_object or is_stranded or token.dep_ == "prt"))


def _tagged(word: Word, token: Any) -> Word:
    """Give a word the dictionary form, part of speech and inflection that rewrites need."""
    lexeme = word.lexeme
    if token is None or len(token) != word.end - word.start or lexeme.subpos in ("保護", "数詞"):
        return word
    pos = lexeme.pos if lexeme.is_function else _PARTS_OF_SPEECH.get(token.pos_, "")
    return word._replace(lexeme=lexeme._replace(base=token.lemma_, pos=pos, form=token.tag_))


def _heads_last(tree: Tree, root: int) -> list[int]:
    """Number the phrases afresh, so that every branch is a run that ends with its head."""
    numbers, waiting = [0] * len(tree), [root]
    for number in reversed(range(len(tree))):
        numbers[phrase := waiting.pop()] = number
        waiting += tree.children[phrase]
    return numbers
