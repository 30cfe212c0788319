"""The text of a request: the prose in it, and where each character of that lies among the client's markup."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from translation.errors import UserError
from translation.text.spans import Span

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Part(NamedTuple):
    written: str
    read_as: str | None = None  # only markup has this: it is empty, or the text that the markup stands for


class AnnotatedText:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.whole = _storable("".join(part.written for part in parts))
        self.prose = _storable("".join(part.written if part.read_as is None else part.read_as for part in parts))
        self._places: list[Span] = []
        self._markup: list[Span] = []
        start = 0
        for written, read_as in parts:
            end = start + len(written)
            if read_as is None:
                self._places += [Span(at, at + 1) for at in range(start, end)]
            else:
                self._places += [Span(start, end)] * len(read_as)
                self._markup.append(Span(start, end))
            start = end
        self._units = list(accumulate((1 + (character > "\uffff") for character in self.whole), initial=0))

    def place_of(self, span: Span) -> Span:
        """Return where a span of the prose lies in the whole text. An empty one follows the character before it."""
        if span.start < span.end:
            return Span(self._places[span.start].start, self._places[span.end - 1].end)
        at = self._places[span.start - 1].end if span.start else self._places[0].start
        return Span(at, at)

    def holds_markup(self, place: Span) -> bool:
        return any(each.start < place.end and place.start < each.end for each in self._markup)

    def units_before(self, offset: int) -> int:
        """Convert an offset in the whole text to UTF-16 units, in which the protocol counts."""
        return self._units[offset]


def parts_of(parameters: Mapping[str, str]) -> list[Part]:
    """Read a request's `text`, or its `data`, which is JSON with either a `text` or an `annotation`."""
    if ("text" in parameters) == ("data" in parameters):
        raise UserError("Send either 'text' or 'data'.")
    if "text" in parameters:
        return [Part(parameters["text"])]
    try:
        data = json.loads(parameters["data"])
    except (ValueError, RecursionError) as error:
        raise UserError("'data' is not JSON.") from error
    match data:
        case {"text": str(text)} if "annotation" not in data:
            return [Part(text)]
        case {"annotation": list(annotation)} if "text" not in data:
            return list(map(_part, annotation))
    raise UserError("'data' needs either a 'text' or an 'annotation' list.")


def _part(item: object) -> Part:
    given = {key: value for key, value in item.items() if value is not None} if isinstance(item, dict) else {}
    match given:
        case {"text": str(text)} if given.keys().isdisjoint(["markup", "interpretAs"]):
            return Part(text)
        case {"markup": str(markup)} if "text" not in given and isinstance(given.get("interpretAs", ""), str):
            return Part(markup, given.get("interpretAs", ""))
    raise UserError("Each item of 'annotation' needs either 'text', or 'markup' with an optional 'interpretAs'.")


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
