"""Two parties that changed places: 受講生が講師を評価する as "instructors rate their students"."""

import re
from collections.abc import Iterator

import numpy as np

from detection.measures.meaning.comparison import Comparison, within
from detection.measures.reasons import Finding
from translation.text.scripts import KANJI
from translation.text.spans import Span

_NOUN = f"[{KANJI}ァ-ヺーA-Za-z]+(?:さん)?"
# One party, the other, and a verb that is neither passive nor causative, nor one of receiving.
_CLAUSE = re.compile(
    rf"(?P<doer>{_NOUN})[がは]、?(?P<other>{_NOUN})[をに](?:[^、。がは]{{1,12}}?[をで])?"
    rf"(?P<verb>[{KANJI}ァ-ヺー]+(?:[ぁ-ゖ][{KANJI}])?)(?![^、。]{{0,5}}(?:[かがさたなばまらわ][れせ]|もら|いただ|頂))"
)
_AFTER_ACTIVE = re.compile(r"(?!.*\b(?:by|from|with|of|to|for|in|on|at|as|that|when|and|because|if)\b)[\w' -]*", re.I)
_AFTER_PASSIVE = re.compile(r" by [\w' -]*", re.I)
_BEFORE_VERB = re.compile(r"[\w' -]*")
_PASSIVE_OR_RELATIVE = re.compile(r"\b(?:is|are|was|were|be|been|that|which|who)\b", re.I)


def swapped_roles(comparison: Comparison) -> Iterator[Finding]:
    """English shows the doer by word order, so the check needs a word of its own for each party and for the verb."""
    if not comparison.is_english:
        return
    english = comparison.translation.prose
    for clause in _CLAUSE.finditer(comparison.source.prose):
        doer, other, verb = _places(comparison, [Span(*clause.span(part)) for part in ("doer", "other", "verb")])
        if not (doer and other and verb):
            continue
        first, last = sorted((doer, other))
        before, after = english[first.end : verb.start], english[verb.end : last.start]
        if not (first < verb < last and _BEFORE_VERB.fullmatch(before)):
            continue
        is_active = _AFTER_ACTIVE.fullmatch(after) and not _PASSIVE_OR_RELATIVE.search(before)
        if is_active if first == other else _AFTER_PASSIVE.fullmatch(after):
            span = Span(clause.start("doer"), clause.end("other"))
            yield Finding("role", span.of(comparison.source.text), span)


def _places(comparison: Comparison, parts: list[Span]) -> list[Span | None]:
    """Return for each part of the source the first word of the translation that is linked to it and to no other."""
    linked = within(parts, comparison.source.spans) @ comparison.links > 0
    own = linked & (linked.sum(0) == 1)
    return [comparison.translation.spans[int(np.argmax(row))] if row.any() else None for row in own]
