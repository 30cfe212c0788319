"""A message as mail really is: finding its sentences, and putting their translations back in its layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from unicodedata import east_asian_width

from translation.text.protected import Protector
from translation.text.scripts import is_japanese, is_spaced, primary
from translation.text.sentences import split_sentences
from translation.text.spans import Span, trimmed
from translation.text.words import Analysable, words
from translation.text.wrapping import NARROWEST_WRAP, WRAP_COLUMNS, breaks_sentence

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r\n|[\r\n\v\f\x85\u2028\u2029]|$)")
_QUOTE = re.compile(r"(?:\s*[>＞|｜])*[\s\ufeff]*")
_BULLET = re.compile(
    r"(?:[・･•●○◎■□◆◇▼▽▲△★☆※→⇒①-⑳]+|[-*+＊－]\s+(?:\[[ x]\])?|[-*](?=[^\x00-\x7f])|#{1,6}\s"
    r"|[(（]?\d{1,2}[)）]|\d{1,2}[.．](?!\d)|[(（]?[a-zア-オ][)）])\s*"
)
_RULE = re.compile(r"--|[-=_*~+#─━＝＿－ー＊〜～☆★◆◇■□\s]{3,}")
_FIELD = re.compile(r"[^\s。、：:]{1,10}\s?(?:：|:(?![/\d]))|【[^】]*】")
_FENCE = re.compile(r"```[^`]*|~~~\w*")
_CLOSED = re.compile(
    r"(?:[。｡．.！？!?：:…♪】\U0001f000-\U0001faff\u2600-\u27bf\ufe0f][」』）)]*|様|さま|さん|殿|各位|御中|[ん様]へ)$"
)
_POLITE_ENDING = re.compile(r"(?:です|ます|ました|でした|ません|ください|ましょう|でしょう)[かねよ]?$")
WRAP_SLACK = 4


@dataclass(frozen=True)
class Sentence:
    """The text is its pieces joined: directly or, in a language written with spaces, by one space each."""

    text: str
    pieces: tuple[Span, ...]  # where it lies in the message: one piece for each line that it runs over

    @classmethod
    def joining(cls, parts: Sequence["Sentence"], language: str) -> "Sentence":
        text = (" " if is_spaced(language) else "").join(part.text for part in parts)
        return cls(text, tuple(piece for part in parts for piece in part.pieces))

    @property
    def span(self) -> Span:
        return Span(self.pieces[0].start, self.pieces[-1].end)

    def locate(self, span: Span) -> list[Span]:
        """Find where a span of this sentence's text lies in the message."""
        located = []
        for offset, piece in self._offsets():
            start, end = max(span.start - offset, 0), min(span.end - offset, piece.end - piece.start)
            if start < end:
                located.append(Span(piece.start + start, piece.start + end))
        return located

    def enclosing(self, span: Span) -> Span:
        """Find the one span of the message to replace in order to change this span, which may be empty, of the text."""
        # A space that joins two pieces stands for the whole line break between them.
        offsets = self._offsets()
        starts = [min(piece.start + span.start - at, piece.end) for at, piece in offsets if at <= span.start]
        ends = (piece.start + span.end - at for at, piece in offsets if span.end - at <= piece.end - piece.start)
        return Span(starts[-1], max(next(ends, self.span.end), starts[-1]))

    def _offsets(self) -> list[tuple[int, Span]]:
        """List where each piece starts in the text."""
        lengths = [piece.end - piece.start for piece in self.pieces]
        joint = int(len(self.text) > sum(lengths))
        return list(zip(accumulate((length + joint for length in lengths), initial=0), self.pieces, strict=False))


@dataclass(frozen=True)
class _Line:
    body: Span  # without quote marks, bullet or indent
    text: str
    quote_depth: int
    is_item: bool
    shown: str  # with them

    @cached_property
    def columns(self) -> int:
        return sum(1 + (east_asian_width(character) in "WFA") for character in self.shown)


def find_sentences(message: str, protector: Protector, language: str = "ja") -> list[Sentence]:
    """Quote marks, bullets, rules and fenced code lie between the sentences, and are never translated."""
    sentences = []
    for pieces in _paragraphs(message, language):
        paragraph = Sentence.joining([Sentence(piece.of(message), (piece,)) for piece in pieces], language)
        for span in split_sentences(paragraph.text, protector.find(paragraph.text), language):
            sentences.append(Sentence(span.of(paragraph.text), tuple(paragraph.locate(span))))
    return sentences


def surroundings(message: str, spans: Sequence[Span], language: str) -> list[str]:
    """Return the text before each sentence's translation, and after the last."""
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(message)]
    gaps = [message[start:end] for start, end in zip(starts, ends, strict=True)]
    if is_spaced(language):
        gaps[1:-1] = [gap if gap.strip("　") else " " for gap in gaps[1:-1]]
    else:
        for number, span in enumerate(spans[:-1], 1):
            if not gaps[number].strip(" \xa0") and not is_japanese(span.of(message)):
                gaps[number] = ""
    return gaps


def _paragraphs(message: str, language: str) -> Iterator[list[Span]]:
    """Yield each group of lines that were wrapped from one."""
    runs_on = _runs_on if primary(language) == "ja" else _runs_on_elsewhere
    for _, group in groupby(_lines(message), key=lambda line: line and line.quote_depth):
        block = [line for line in group if line]
        if len(block) < 2:  # as in most cells and paragraphs
            yield from ([line.body] for line in block)
            continue
        widest = max((line.columns for line in block if line.columns in WRAP_COLUMNS), default=WRAP_COLUMNS.stop)
        pieces: list[Span] = []
        for line, following in zip(block, [*block[1:], None], strict=False):
            pieces.append(line.body)
            if following is None or not runs_on(line, following, widest):
                yield pieces
                pieces = []


def _lines(message: str) -> Iterator[_Line | None]:
    """Yield each line of the message, or None for one that holds no prose."""
    lines = [Span(*match.span(1)) for match in _LINE.finditer(message)]
    fences = [number for number, line in enumerate(lines) if _FENCE.fullmatch(line.of(message).strip(" \t>"))]
    code = {number for first, last in zip(fences[::2], fences[1::2], strict=False) for number in range(first, last + 1)}
    for number, line in enumerate(lines):
        quote = _QUOTE.match(message, *line)
        assert quote is not None  # the pattern matches the empty string
        bullet = _BULLET.match(message, quote.end(), line.end)
        body = trimmed(message, Span((bullet or quote).end(), line.end))
        text = body.of(message)
        if number in code or not text or _RULE.fullmatch(text):
            yield None
        else:
            yield _Line(body, text, len("".join(quote[0].split())), bool(bullet), message[line.start : body.end])


def _runs_on_elsewhere(line: _Line, following: _Line, widest: int) -> bool:
    is_indented = following.body.start - line.body.end > 2
    is_lone_item = line.is_item and not is_indented
    return not following.is_item and breaks_sentence(line.text, following.text, line.columns, widest, is_lone_item)


def _runs_on(line: _Line, following: _Line, widest: int) -> bool:
    """Tell whether the break after this line fell inside a Japanese sentence."""
    if following.is_item or _CLOSED.search(line.text[-8:]) or not is_japanese(line.text + following.text):
        return False
    if line.text[-1].isascii() and following.text[0].isascii():
        return False  # joining would fuse two words, or a word and a URL
    if line.text.endswith(("、", "，", "「", "（")):
        return True
    tail = line.text[-20:]
    seam = words(Analysable.of(tail + following.text[:20]))
    before, after = words(Analysable.of(tail)), [word for word in seam if word.end > len(tail)]
    if not before or not after:
        return False
    was_wrapped = widest - WRAP_SLACK <= line.columns <= widest
    cuts_phrase = after[0].start < len(tail) or after[0].lexeme.is_function or following.text[0] in "、。」）"
    if (cuts_phrase and line.columns >= NARROWEST_WRAP) or following.text[0] == "を":
        return True
    if _FIELD.match(following.text) or not is_japanese(following.text):
        return False
    last = before[-1].lexeme
    if last.subpos == "終助詞" or last.form.startswith(("終止形", "命令形", "意志推量形")):
        # A plain verb at the margin may as well modify the next noun; a polite one ends its sentence.
        return was_wrapped and not _POLITE_ENDING.search(tail)
    if was_wrapped:
        return True
    if _FIELD.match(line.text) or (line.is_item and following.body.start - line.body.end <= 2):
        return False  # a heading or an item runs on only into an indented line
    return last.pos in ("助詞", "連体詞", "接続詞") or last.form.startswith(("連用形", "連体形"))
