"""Turning the predicate of a clause into one that can end a sentence."""

from detection.rewrites.original import Original
from detection.syntax.inflection import forms
from translation.text.spans import Span


def finished(original: Original, index: int, *, is_polite: bool, is_past: bool = False) -> tuple[Span, str] | None:
    """Recast the predicate whose last word is at `index` so that it ends a sentence.

    A tense that it has of its own is kept.
    """
    if index < 0:
        return None
    end = original.words[index].end
    if original.lexeme(index).lemma == "た" and original.lexeme(index).form.startswith(("終止形", "連体形")):
        index, is_past = index - 1, True
    word = original.words[index]
    if word.lexeme.lemma in ("です", "ます") or original.lexeme(index - 1).lemma == "ます":
        is_final = original.before(end).form.startswith(("終止形", "連体形"))
        return (Span(end, end), "") if is_final else (Span(word.start, end), _polite(word.lexeme.base, is_past))
    if word.lexeme.pos not in ("動詞", "形容詞", "助動詞"):
        return None
    start = original.tree.phrases[original.phrase_at(word.start)].span.start
    name = " ".join(["polite"] * is_polite + ["past"] * is_past) or "plain"
    spellings = forms(original.text[start : word.start] + word.lexeme.base).get(name)
    return (Span(start, end), spellings[0]) if spellings else None


def _polite(auxiliary: str, is_past: bool) -> str:
    return f"{auxiliary[0]}した" if is_past else auxiliary
