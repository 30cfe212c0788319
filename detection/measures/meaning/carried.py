"""What went into the translation as it is, or in another notation, and so needs no model to judge it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from detection.measures.meaning.passages import ComparedPassage
from translation.text.protected import Protector
from translation.text.spans import Span

_TITLE = re.compile(r"(?:\s*(?:さん|さま|様))?")  # English has none after a mention
# The models have seldom seen these in English. The named checks compare their values.
_NOTATIONS = [
    {
        "ja": re.compile("[0-9][0-9,.千万億兆]*円"),
        "en": re.compile(r"(?:[¥￥]|\bJPY) ?[0-9](?:[,.]?[0-9])*(?:[kKMB]\b| [mb]illion)?|[0-9][0-9,.]* ?JPY"),
    },
    {
        "ja": re.compile("(?:[0-9]{4}年)?[0-9]{1,2}月[0-9]{1,2}日"),
        "en": re.compile(r"\b[0-9]{1,4}/[0-9]{1,2}(?:/[0-9]{1,4})?\b"),
    },
]


class Carried(NamedTuple):
    source: Span
    translation: Span


def carried_spans(
    source: ComparedPassage, translation: ComparedPassage, protector: Protector, target: str
) -> Iterator[Carried]:
    position: dict[str, int] = {}
    for span in source.protected:
        literal = protector.rendered(span.of(source.text), target)
        if (start := translation.text.find(literal, position.get(literal, 0))) >= 0:
            position[literal] = start + len(literal)
            yield Carried(_with_title(span, source.text), _with_title(Span(start, position[literal]), translation.text))
    for notation in _NOTATIONS if {source.language, translation.language} == {"ja", "en"} else ():
        ours, theirs = (
            [Span(*found.span()) for found in notation[side.language].finditer(side.prose)]
            for side in (source, translation)
        )
        if len(ours) == len(theirs):
            yield from map(Carried, ours, theirs)


def _with_title(span: Span, text: str) -> Span:
    title = _TITLE.match(text, span.end)
    return span._replace(end=title.end()) if title else span
