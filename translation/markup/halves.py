"""Cut a tokenised line that is too long for an engine, never inside a tag, and between pairs where it can."""

from collections.abc import Callable, Iterator

from translation.engines.chunks import best_cut
from translation.markup.fragments import parse
from translation.markup.segment import Element, Segment
from translation.markup.tokenisation import Tokenisation

_UNBROKEN = "x"


def tagged_chunks(line: str, tokenisation: Tokenisation, fits: Callable[[str], bool]) -> list[tuple[str, bool]]:
    """Cut a line into stretches that fit the engine. Each comes tokenised, with whether it has words to translate."""

    def cut(segment: Segment) -> Iterator[tuple[str, bool]]:
        encoded = tokenisation.encode(segment.xml.strip())
        has_words = any(map(str.isalnum, segment.text))
        if has_words and not fits(encoded) and (len(segment.text) > 1 or segment.tags):
            for part in _parts(segment):
                yield from cut(part)
        elif encoded:
            yield encoded, has_words

    return list(cut(parse(tokenisation.decode(line))))


def _parts(segment: Segment) -> list[Segment]:
    """Cut a segment in halves or, where one pair holds all the text, into the tags at each end and what lies between
    them.
    """
    text, tags = segment.text, segment.tags
    outermost = segment.root.children
    if len(text) == 1 or any(element.span == (0, len(text)) for element in outermost):
        return _peeled(segment)
    blanked = list(text)
    for start, end in (element.span for element in outermost):
        blanked[start:end] = _UNBROKEN * (end - start)
    offset = best_cut("".join(blanked))
    offset = next(
        (each.span.start or each.span.end for each in outermost if each.span.start < offset < each.span.end), offset
    )
    count = sum(_tag_count(each) for each in outermost if each.span.start < offset)
    later = tuple(tag._replace(offset=tag.offset - offset) for tag in tags[count:])
    return [Segment(text[:offset], tags[:count]), Segment(text[offset:], later)]


def _peeled(segment: Segment) -> list[Segment]:
    outermost = segment.root.children
    before = sum(_tag_count(each) for each in outermost if each.span.end == 0)
    after = sum(_tag_count(each) for each in outermost if each.span.start == len(segment.text))
    if before + after < len(segment.tags):
        before, after = before + 1, after + 1
    end = len(segment.tags) - after
    head, tail = (tuple(tag._replace(offset=0) for tag in tags) for tags in (segment.tags[:before], segment.tags[end:]))
    return [Segment("", head), Segment(segment.text, segment.tags[before:end]), Segment("", tail)]


def _tag_count(element: Element) -> int:
    return sum(2 if each.closing else 1 for each in element.walk())
