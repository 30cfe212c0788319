"""A paragraph is split into sentences, and put together again with new ones."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby

from translation.formats.documents.base import TaggedSentence
from translation.formats.documents.paragraphs.outline import Role
from translation.formats.documents.paragraphs.pieces import Piece, has_words, shared_wrappers, wordless
from translation.formats.documents.paragraphs.stretch import Stretch
from translation.markup import chips
from translation.text.message import find_sentences
from translation.text.protected import Protector
from translation.text.scripts import is_spaced, narrowed
from translation.text.spans import Span

_GOES_ON = re.compile("[ぁ-ゖa-z、,]")  # a sentence that starts so has begun with the picture before it
# Bullets and numbers that were typed stand outside the sentences. These are their forms outside Japanese.
_BULLETS = str.maketrans("・･ー、。アイウエオ", "••-,.abcde")
_HASHTAGS = re.compile(r"(?:[#＃][^\s#＃。、]+\s*)+")
_KEYWORD = re.compile(r"[^\s#＃]+")


@dataclass(eq=False)
class Paragraph:
    pieces: list[Piece]
    put: Callable[[list[Piece]], None]  # writes new pieces in its place
    label: str
    role: Role = Role()  # noqa: RUF009 - a tuple
    original: "Paragraph | None" = None  # one that it repeats, as a table of contents repeats a heading

    def __post_init__(self) -> None:
        self.pieces = _links_apart(self.pieces)

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def shift_from_original(self) -> int | None:
        """Says how much later the original's text stands in this one, if it does and no other words do."""
        if self.original is None or not (words := self.original.text.strip()):
            return None
        before, found, after = self.text.partition(words)
        if not found or any(map(str.isalpha, before + after)):
            return None
        return len(before) - self.original.text.index(words)

    def sentences(self, language: str, protector: Protector) -> list[TaggedSentence]:
        spans = [span for found in find_sentences(self.text, protector, language) for span in self._apart(found.span)]
        return self.sentences_at(self._with_links_whole(spans), language)

    def sentences_at(self, spans: Sequence[Span], language: str) -> list[TaggedSentence]:
        stretches = (Stretch(pieces, language) for pieces in self._parts(spans)[1::2])
        return [TaggedSentence(span, each.text, each.codes) for span, each in zip(spans, stretches, strict=True)]

    def rewritten(self, news: Sequence[TaggedSentence | Span], source: str, language: str) -> list[Piece]:
        """A sentence that is given by its span alone stays as it is."""
        spans = [each if isinstance(each, Span) else each.span for each in news]
        old = self._parts(spans)
        parts = list(old)
        for at, span, new in zip(range(1, len(old), 2), spans, news, strict=True):
            if isinstance(new, TaggedSentence):
                stretch = Stretch(old[at], source)
                fits = not new.codes or [code.chip for code in new.codes] == [code.chip for code in stretch.codes]
                if (text := new.text if fits else chips.plain(new.text)) != stretch.text:
                    before = old[at - 1][-1:] or (old[at - 2][-1:] if at > 1 else [])
                    after = old[at + 1][:1] or (old[at + 2][:1] if at + 2 < len(old) else [])
                    parts[at] = stretch.rewritten(text, before, after)
            parts[at] = [piece._replace(sentence=span.start) for piece in parts[at]]
        if is_spaced(source) != is_spaced(language):
            for at in range(0, len(parts), 2):
                gap = _spaced if is_spaced(language) else _closed_up
                parts[at] = gap(
                    parts[at - 1][-1:] if at else [], parts[at], parts[at + 1][:1] if at + 1 < len(parts) else []
                )
        return list(chain.from_iterable(parts))

    def _apart(self, span: Span) -> list[Span]:
        """A row of hashtags is a list of keywords. In chat they would be channels, which are never translated."""
        if not _HASHTAGS.fullmatch(self.text, *span):
            return [span]
        return [Span(*keyword.span()) for keyword in _KEYWORD.finditer(self.text, *span)]

    def _with_links_whole(self, spans: list[Span]) -> list[Span]:
        """Two sentences are read as one if a link runs from part of one into the other, since it cannot be cut."""
        if len(spans) < 2:
            return spans
        parts, joined = self._parts(spans), [spans[0]]
        for before, gap, after, span in zip(parts[1::2], parts[2::2], parts[3::2], spans[1:], strict=False):
            crossing = shared_wrappers([before[-1], after[0]])[len(shared_wrappers(before + after)) :]
            if any(each.link for each in crossing) and all(piece.kind != "end" for piece in gap):
                span = Span(joined.pop().start, span.end)
            joined.append(span)
        return spans if joined == spans else self._with_links_whole(joined)

    def _parts(self, spans: Sequence[Span]) -> list[list[Piece]]:
        """Cuts the pieces into what lies before each sentence, the sentence, and at last what follows them all."""
        edges = [*chain.from_iterable(spans), len(self.text) + 1]
        parts: list[list[Piece]] = [[] for _ in edges]
        at = position = 0
        for piece in self.pieces:
            while True:
                # What has no width stands outside a sentence at whose edge it lies.
                while position > edges[at] or (position == edges[at] and (at % 2 or piece.text)):
                    at += 1
                room = edges[at] - position
                if len(piece.text) <= room:
                    break
                piece = piece if piece.kind == "text" else piece._replace(kind="text", native=None)
                parts[at].append(piece._replace(text=piece.text[:room]))
                piece, position = piece._replace(text=piece.text[room:]), position + room
            parts[at].append(piece)
            position += len(piece.text)
        for at in range(1, len(parts), 2):
            _take_in(parts[at - 1], parts[at], parts[at - 2][-1:] if at > 1 else [], side=-1)
            _take_in(parts[at + 1], parts[at], parts[at + 2][:1] if at + 2 < len(parts) else [], side=0)
        return parts


def _take_in(gap: list[Piece], sentence: list[Piece], neighbour: list[Piece], side: int) -> None:
    """Moves into a sentence what belongs to it at one end of a gap, such as an icon inside one of its links."""
    while gap and sentence and gap[side].kind != "end":
        edge = sentence[-1 - side]
        shared = len(shared_wrappers([gap[side], edge]))
        beyond = len(shared_wrappers([*neighbour, edge])) if neighbour else 0
        is_in_its_pair = shared > beyond and shared > len(shared_wrappers(sentence))
        if not (is_in_its_pair or (side and gap[side].kind == "object" and _GOES_ON.match(edge.text))):
            return
        sentence.insert(0 if side else len(sentence), gap.pop(side))


def _links_apart(pieces: list[Piece]) -> list[Piece]:
    """A row of links with no words between them is a menu, and not one sentence."""
    if not any(wrapper.link for piece in pieces for wrapper in piece.wrappers):
        return pieces
    groups = [(link, list(group)) for link, group in groupby(pieces, _link_around)]
    worded = [link for link, group in groups if has_words(group)]
    if len(worded) < 2 or not all(worded):
        return pieces

    def apart() -> Iterator[Piece]:
        for at, (_, group) in enumerate(groups):
            if at:
                yield wordless("end", None)._replace(wrappers=shared_wrappers([groups[at - 1][1][-1], group[0]]))
            yield from group

    return list(apart())


def _link_around(piece: Piece) -> object:
    return next((wrapper for wrapper in piece.wrappers if wrapper.link), None)


def _spaced(before: list[Piece], gap: list[Piece], after: list[Piece]) -> list[Piece]:
    """Makes what lies before a sentence fit a language that is written with spaces."""
    is_on_one_line = bool(before) and not any(piece.kind in ("break", "wrap", "end") for piece in gap)
    fitted = []
    for piece in gap:
        indent = "" if is_on_one_line else piece.text[: len(piece.text) - len(piece.text.lstrip())]
        text = indent + narrowed(piece.text[len(indent) :]).translate(_BULLETS)
        fitted.append(piece._replace(text=text, native=None) if piece.kind == "text" and text != piece.text else piece)
    text = "".join(piece.text for piece in fitted)
    if not after or text.endswith("#") or not (text[-1:].strip() or (is_on_one_line and not text)):
        return fitted
    styles = [piece.style for piece in [*before, *gap, *after] if piece.style]
    style = min(styles, key=lambda each: len(each.emphasis), default=None)
    return [*fitted, Piece("text", " ", wrappers=shared_wrappers([(before + gap)[-1], *after]), style=style)]


def _closed_up(before: list[Piece], gap: list[Piece], after: list[Piece]) -> list[Piece]:
    """Japanese and Chinese put no space after their own full stops."""
    if before and before[0].text.endswith(tuple("。！？」）")) and not "".join(piece.text for piece in gap).strip(" "):
        return [piece._replace(text="", native=None) if piece.text else piece for piece in gap]
    return gap
