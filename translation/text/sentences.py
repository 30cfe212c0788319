"""Splitting a paragraph into sentences."""

import re
from collections.abc import Iterator, Sequence

from translation.text.english import ENGLISH, is_function_word
from translation.text.protected import CUSTOM_EMOJI, SHORTCODE
from translation.text.scripts import primary
from translation.text.spans import Span, merged, trimmed

OPENER_OF = dict(zip("」』）)】］]〕》〉”", "「『（(【［[〔《〈“", strict=True))
_BRACKET = re.compile("[" + re.escape("".join([*OPENER_OF, *OPENER_OF.values()])) + "]")
_DECORATION = (
    r"(?:\s*[\U0001f000-\U0001faff\u2600-\u2604\u2607-\u27bf\u200d\ufe0f]|[(（][笑泣汗][)）]"
    rf"|\s*(?:{SHORTCODE}|{CUSTOM_EMOJI})|[*~_|]{{1,3}}(?=\s|$))*"
)
_ENDING = re.compile(
    r"(?:[。｡][。｡！？!?]*"
    # Not Yahoo!ニュース, or 本当？と聞いた.
    r"|(?<![A-Za-z!?])[！？!?]+(?![！？!?]|\s*(?:と[言思聞いの、]|って|など))"
    r"|(?<=[ぁ-ん」）])[．.](?![．.A-Za-z0-9])"
    r"|(?<=[A-Za-z0-9)])(?:[!?]+|(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|St|vs|Co))(?<!\b(?:Mrs|Inc|Ltd))\.)(?=\s+[A-Z])"
    rf"){_DECORATION}"
)
_OTHER_ENDING = re.compile(
    rf"(?P<stop>(?<![.!?…؟।])[.!?…؟।]+(?=[\"'”’»)\]]*(?:\s|$))|[。！？]+)(?P<closers>[\"'”’»)\]」』）]*){_DECORATION}"
)
_STRAIGHT_QUOTES = re.compile(r'(?<!\w)"[^"]*"')
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"[\s\"'“‘(\[]*([^\W\d_]*)")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[A-Z]|\d*[ap]\.m")
LONGEST_ABBREVIATION = 12


def split_sentences(text: str, protected: Sequence[Span] = (), language: str = "ja") -> list[Span]:
    """Split a text into sentences. A full stop inside brackets or a protected span ends nothing."""
    is_japanese = primary(language) == "ja"
    quoted = [] if is_japanese else [Span(*match.span()) for match in _STRAIGHT_QUOTES.finditer(text)]
    closed = merged([*protected, *_bracketed(text), *quoted])
    inside = {offset for span in closed for offset in range(span.start, span.end)}
    if is_japanese:
        ends = [ending.end() for ending in _ENDING.finditer(text) if ending.start() not in inside]
    else:
        ends = list(_other_ends(text, inside, language))
    spans = (trimmed(text, Span(start, end)) for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [span for span in spans if span.start < span.end]


def opens_sentence(text: str) -> bool:
    """Tell whether the first word has a capital that only the start of an English sentence would give it."""
    word = _next_word(text, 0)
    return word.istitle() and word != "May" and (is_function_word(word) or word.casefold() in ENGLISH["openers"])


def _other_ends(text: str, inside: set[int], language: str) -> Iterator[int]:
    for ending in _OTHER_ENDING.finditer(text):
        # A sentence may end with the quotation that it closes.
        if ending.end("closers") in inside if ending["closers"] else ending.start() in inside:
            continue
        following = _next_word(text, ending.end())
        if ending["stop"] == "." and not ending["closers"]:
            before = _LAST_WORD.findall(text[max(ending.start() - LONGEST_ABBREVIATION, 0) : ending.start()])[0]
            is_ordinal = primary(language) == "de" and before.isdigit() and len(before) < 3
            if is_ordinal or before.casefold() in ENGLISH["titles"]:
                continue
            if before.casefold() in ENGLISH["numbered"] and not following[:1].isupper():
                continue
            may_be_short = before.casefold() in ENGLISH["abbreviations"] or _INITIALS.fullmatch(before)
            if not may_be_short or opens_sentence(following):
                yield ending.end()
        elif not following[:1].islower() or not (ending["closers"] or ending["stop"].endswith(("..", "…"))):
            yield ending.end()


def _next_word(text: str, offset: int) -> str:
    match = _NEXT_WORD.match(text, offset)
    assert match is not None  # the pattern matches the empty string
    return match[1]


def _bracketed(text: str) -> list[Span]:
    """Find the spans in brackets.

    Only those that close count: a stray one, as in `1)` or a face, must not swallow the paragraph.
    """
    open_at: dict[str, list[int]] = {opener: [] for opener in OPENER_OF.values()}
    spans = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in open_at:
            open_at[bracket[0]].append(bracket.start())
        elif starts := open_at[OPENER_OF[bracket[0]]]:
            spans.append(Span(starts.pop(), bracket.end()))
    return spans
