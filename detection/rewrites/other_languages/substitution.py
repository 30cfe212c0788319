"""Putting one English expression in the place of another, with its inflection, its capital and its article."""

import re
from collections.abc import Sequence
from typing import Literal

from detection.rewrites.original import Original
from translation.text.english import ENGLISH, article_for, inflected, is_function_word
from translation.text.spans import Span
from translation.text.words import Word

Role = Literal["verb", "noun", "fixed"]

_ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)
_RELATIVE = re.compile(r"\b(?:that|which|who)\b")


def substitute(original: Original, words: Sequence[Word], new: str, role: Role) -> tuple[Span, str] | None:
    """Find what to replace, and with what.

    `new` is in dictionary form: a verb inflects at its start, a noun at its head.
    """
    span = Span(words[0].start, words[-1].end)
    old = span.of(original.text)
    written = (
        _as_verb(original, words[0], new) if role == "verb" else _as_noun(words[-1], new) if role == "noun" else new
    )
    if not written or written.casefold() == old.casefold():
        return None
    if article := _ARTICLE.search(original.text, 0, span.start):
        is_uncountable = written.split()[-1] in ENGLISH["uncountable"] and original.after(span.end).pos != "名詞"
        if is_uncountable or written.startswith("the "):
            span, old = Span(article.start(), span.end), article[0]
        elif article_for(written) != article[1].lower():
            span, old, written = Span(article.start(), span.end), article[0], f"{article_for(written)} {written}"
    is_first = not any(map(str.isalnum, original.text[: span.start]))
    # The capitals of ASAP are its own.
    if old[0].isupper() and (is_first or not old.isupper()):
        written = written[0].upper() + written[1:]
    return span, written


def _as_verb(original: Original, word: Word, new: str) -> str | None:
    verb, space, rest = new.partition(" ")
    if verb == "be":
        return None
    tag, surface = word.lexeme.form, original.text[word.start : word.end].casefold()
    if not tag.startswith("VB"):
        # The parser took it for a noun, but its ending still tells.
        tag = next((tag for tag, end in (("VBG", "ing"), ("VBD", "ed"), ("VBZ", "s")) if surface.endswith(end)), "VB")
    return inflected(verb, tag) + space + rest


def _as_noun(word: Word, new: str) -> str | None:
    if word.lexeme.form != "NNS":
        return new
    if _RELATIVE.search(new):
        return None  # its verb would have to agree
    parts = new.split()
    head = next((at for at, part in enumerate(parts) if at and is_function_word(part)), len(parts)) - 1
    if parts[head] in ENGLISH["uncountable"] or parts[head].endswith(("ing", "ed")):
        return None
    return " ".join([*parts[:head], inflected(parts[head], "NNS"), *parts[head + 1 :]])
