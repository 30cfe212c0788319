"""Which of a message's sentences have a card on the page. A long message gets them as the reader scrolls."""

from itertools import islice
from typing import Any

from django.http import HttpRequest

from revision.checks import presentation
from revision.checks.models import Check

CARDS_AT_ONCE = 100
MOST_UNDERLINES_AHEAD = 2_000  # in the text box, beyond the cards


def on_page(request: HttpRequest) -> int:
    """Tell how many cards the page has room for, as its script tells with every request."""
    told = request.headers.get("Cards-Shown", "")[:6]
    return max(CARDS_AT_ONCE, int(told) if told.isdecimal() else 0)


def between(check: Check, start: int, end: int) -> dict[str, Any]:
    """These cards, and of the rest only what the two panes need: the translation and the underlines."""
    *layout, (ending, _) = presentation.laid_out(check, sentences := presentation.shown(check))
    rest = sentences[end:]
    underlines = ((sentence, underline) for sentence in rest for underline in sentence.underlines)
    return {
        "layout": layout[start:end],
        "rest": {
            "start": end,
            "count": len(rest),
            "translation": "".join(gap + each.translation for gap, each in layout[end:] if each) + ending,
            "underlines": islice(underlines, MOST_UNDERLINES_AHEAD),
        },
    }
