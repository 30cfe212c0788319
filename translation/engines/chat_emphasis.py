"""Carry chat's emphasis through an engine, which would take its marks for words and garble the sentence."""

import re
from collections.abc import Callable

from translation.engines.masking import Exchange
from translation.text.emphasis import Emphasis, emphases, marked
from translation.text.protected import Protector
from translation.text.scripts import is_spaced
from translation.text.spans import Edit, Span, blanked, edited, runs

_STOPS = " .,。、!?！？"


def carry_emphasis(text: str, protector: Protector, target: str, translate: Callable[[str], Exchange]) -> Exchange:
    """Translate the text without its marks, and put them round the translation of the words that they held."""
    found = emphases(blanked(text, protector.find(text))) if emphases(text) else []
    translation = yield from translate(edited(text, [Edit(each.span, each.words.of(text)) for each in found]))
    places: list[Emphasis] = []
    for each in found:
        phrase = (yield from translate(each.words.of(text))).strip(_STOPS)
        # The words must be prose, and not part of a longer word or of a link.
        pattern = re.compile(rf"(?<![A-Za-z0-9/@#:_.=-]){re.escape(phrase)}(?![A-Za-z0-9/@_])", re.IGNORECASE)
        spans = [Span(*match.span()) for match in pattern.finditer(translation)] if phrase else []
        if len(spans) == 1 and all(spans[0].end <= start or end <= spans[0].start for (start, end), _ in places):
            places.append(Emphasis(spans[0], each.mark))
        elif any(other.changes_meaning for other in found):
            return (yield from _piece_by_piece(text, found, target, translate))
        else:
            return marked(translation, Span(0, len(translation)), each.mark)
    for span, mark in sorted(places, reverse=True):
        translation = marked(translation, span, mark)
    return translation


def _piece_by_piece(text: str, found: list[Emphasis], target: str, translate: Callable[[str], Exchange]) -> Exchange:
    """This reads worse, but each mark holds exactly its own words."""
    remaining, parts = iter(found), []
    for piece, is_marked in runs(text, [each.span for each in found]):
        mark = next(remaining).mark if is_marked else ""
        translation = yield from translate(piece[len(mark) : len(piece) - len(mark)].strip())
        parts.append(f"{mark}{translation}{mark}")
    return (" " if is_spaced(target) or any(len(each.mark) == 1 for each in found) else "").join(filter(None, parts))
