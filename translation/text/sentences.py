"""Splitting a paragraph into sentences."""

import re
from collections.abc import Sequence

from translation.text.spans import Span, merged, trimmed

OPENER_OF = dict(zip("」』）)】］]〕》〉”", "「『（(【［[〔《〈“", strict=True))
_BRACKET = re.compile("[" + re.escape("".join([*OPENER_OF, *OPENER_OF.values()])) + "]")
_DECORATION = r"(?:\s*[\U0001f000-\U0001faff\u2600-\u2604\u2607-\u27bf\u200d\ufe0f]|[(（][笑泣汗][)）])*"
_ENDING = re.compile(
    r"(?:[。｡][。｡！？!?]*"
    # Not Yahoo!ニュース, or 本当？と聞いた.
    r"|(?<![A-Za-z!?])[！？!?]+(?![！？!?]|\s*(?:と[言思聞いの、]|って|など))"
    r"|(?<=[ぁ-ん」）])[．.](?![．.A-Za-z0-9])"
    r"|(?<=[A-Za-z0-9)])(?:[!?]+|(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|St|vs|Co))(?<!\b(?:Mrs|Inc|Ltd))\.)(?=\s+[A-Z])"
    rf"){_DECORATION}"
)


def split_sentences(text: str, protected: Sequence[Span] = ()) -> list[Span]:
    """A full stop inside brackets or a protected span ends nothing."""
    closed = merged([*protected, *_bracketed(text)])
    inside = {offset for span in closed for offset in range(span.start, span.end)}
    ends = [ending.end() for ending in _ENDING.finditer(text) if ending.start() not in inside]
    spans = (trimmed(text, Span(start, end)) for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [span for span in spans if span.start < span.end]


def _bracketed(text: str) -> list[Span]:
    """Only brackets that close count: a stray one, as in `1)` or a face, must not swallow the paragraph."""
    open_at: dict[str, list[int]] = {opener: [] for opener in OPENER_OF.values()}
    spans = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in open_at:
            open_at[bracket[0]].append(bracket.start())
        elif starts := open_at[OPENER_OF[bracket[0]]]:
            spans.append(Span(starts.pop(), bracket.end()))
    return spans
