"""A message as mail really is: finding its sentences, and putting their translations back in its layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from unicodedata import east_asian_width

from translation.text.protected import Protector
from translation.text.scripts import is_japanese, is_spaced
from translation.text.sentences import split_sentences
from translation.text.spans import Span, trimmed
from translation.text.words import Analysable, words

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
# Mail programs wrap at 60 to 80 columns.
WRAP_COLUMNS = range(56, 84)
WRAP_SLACK = 4
NARROWEST_WRAP = 36


@dataclass(frozen=True)
class Sentence:
    text: str
    pieces: tuple[Span, ...]  # where it lies in the message: one piece for each line that it runs over

    @property
    def span(self) -> Span:
        return Span(self.pieces[0].start, self.pieces[-1].end)

    def locate(self, span: Span) -> list[Span]:
        """Where a span of this sentence's text lies in the message."""
        located = []
        offset = 0
        for piece in self.pieces:
            start, end = max(span.start - offset, 0), min(span.end - offset, piece.end - piece.start)
            if start < end:
                located.append(Span(piece.start + start, piece.start + end))
            offset += piece.end - piece.start
        return located

    def enclosing(self, span: Span) -> Span:
        """The one span of the message to replace in order to change this span, which may be empty, of the text."""
        if located := self.locate(span):
            return Span(located[0].start, located[-1].end)
        point = next((following.start for following in self.locate(Span(span.start, span.start + 1))), self.span.end)
        return Span(point, point)


@dataclass(frozen=True)
class _Line:
    body: Span  # without quote marks, bullet or indent
    text: str
    quote_depth: int
    is_item: bool
    columns: int


def find_sentences(message: str, protector: Protector) -> list[Sentence]:
    """Quote marks, bullets, rules and fenced code lie between the sentences, and are never translated."""
    sentences = []
    for pieces in _paragraphs(message):
        paragraph = Sentence("".join(piece.of(message) for piece in pieces), tuple(pieces))
        for span in split_sentences(paragraph.text, protector.find(paragraph.text)):
            sentences.append(Sentence(span.of(paragraph.text), tuple(paragraph.locate(span))))
    return sentences


def surroundings(message: str, spans: Sequence[Span], language: str) -> list[str]:
    """The text before each sentence's translation, and after the last."""
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(message)]
    gaps = [message[start:end] for start, end in zip(starts, ends, strict=True)]
    if is_spaced(language):
        gaps[1:-1] = [gap if gap.strip("　") else " " for gap in gaps[1:-1]]
    return gaps


def _paragraphs(message: str) -> Iterator[list[Span]]:
    """The lines that were wrapped from one."""
    for _, group in groupby(_lines(message), key=lambda line: line and line.quote_depth):
        block = [line for line in group if line]
        widest = max((line.columns for line in block if line.columns in WRAP_COLUMNS), default=WRAP_COLUMNS.stop)
        pieces: list[Span] = []
        for line, following in zip(block, [*block[1:], None], strict=False):
            pieces.append(line.body)
            if following is None or not _runs_on(line, following, widest):
                yield pieces
                pieces = []


def _lines(message: str) -> Iterator[_Line | None]:
    """None for each line that holds no prose."""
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
            columns = sum(1 + (east_asian_width(character) in "WFA") for character in message[line.start : body.end])
            yield _Line(body, text, len("".join(quote[0].split())), bool(bullet), columns)


def _runs_on(line: _Line, following: _Line, widest: int) -> bool:
    """Whether the break after this line fell inside a sentence."""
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
