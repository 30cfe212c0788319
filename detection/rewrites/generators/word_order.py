"""Other orders for the same phrases. Japanese allows many, and an engine reads some better than others."""

import re
from collections.abc import Iterator
from itertools import pairwise

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from translation.text.spans import Span

CONFIDENCE = 0.8
_TRAILING = re.compile("(?P<clause>[^、，。]{3,})[、，](?P<tail>[^、，。？?！!]{2,12})(?=[。！!]?$)")
_PARTICLES = ("は", "も", "が", "を", "に", "で", "と", "から")


def reorderings(original: Original) -> Iterator[Edit]:
    yield from _fronted(original)
    for head, children in enumerate(original.tree.children):
        for first, second in pairwise(children):
            ours, theirs = _simple_phrase(original, first), _simple_phrase(original, second)
            if ours and theirs and ours.end == theirs.start and _may_swap(original, first, second, head):
                swapped = theirs.of(original.text) + ours.of(original.text)
                yield Edit(Span(ours.start, theirs.end), swapped, "order", CONFIDENCE)


def _simple_phrase(original: Original, number: int) -> Span | None:
    """Find a phrase with all that depends on it, unless that holds a clause, whose bounds the parser often mistakes."""
    first = number
    while original.tree.children[first]:
        first = original.tree.children[first][0]
    phrases = original.tree.phrases[first : number + 1]
    held = [word.lexeme for phrase in phrases for word in phrase.words]
    is_simple = not any(each.is_punctuation or each.pos in ("動詞", "助動詞", "接続詞", "感動詞") for each in held)
    return Span(phrases[0].span.start, phrases[-1].span.end) if is_simple else None


def _may_swap(original: Original, first: int, second: int, head: int) -> bool:
    ours, theirs = original.ending(first), original.ending(second)
    verb = [word.lexeme for word in original.spoken(head)]
    if not any(each.pos == "動詞" for each in verb) or ours.lemma == theirs.lemma:
        return False
    is_time = ours.detail == "副詞可能" and theirs.lemma == "は"
    is_argument = ours.lemma == "に" and original.spoken(first)[0].lexeme.detail != "副詞可能"
    if not (is_time or is_argument) or theirs.lemma not in ("は", "が", "を", "で"):
        return False
    # A phrase next to a native verb may be an idiom with it, as in 気を遣う.
    return second + 1 < head or verb[0].detail == "サ変可能"


def _fronted(original: Original) -> Iterator[Edit]:
    """Turn 送りますよ、田中さん into 田中さん、送りますよ, and 高いね、この店は into この店は、高いね."""
    found = _TRAILING.match(original.text)
    if not found:
        return
    ending = original.before(found.end("clause"))
    tail = [word.lexeme for word in original.words if found.start("tail") <= word.start < found.end("tail")]
    is_finished = ending.subpos == "終助詞" or (ending.pos == "助動詞" and ending.form.startswith("終止形"))
    if not (is_finished and tail) or any(each.pos in ("動詞", "形容詞", "助動詞", "感動詞") for each in tail):
        return
    is_name = tail[-1].detail == "人名" or tail[-1].lemma in ("さん", "君", "様")
    if is_name or (tail[-1].pos == "助詞" and tail[-1].lemma in _PARTICLES and len(original.tree) > 2):
        yield Edit(Span(*found.span()), f"{found['tail']}、{found['clause']}", "order", CONFIDENCE)
