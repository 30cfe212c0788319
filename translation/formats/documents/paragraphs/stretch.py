"""One sentence's pieces as a text with chips, and a new text with those chips as pieces again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, count
from unicodedata import category

from translation.formats.documents.paragraphs.pieces import WORDS, Piece, Wrapper, grouped, shared_wrappers
from translation.markup import chips
from translation.markup.segment import Role, Segment, Tag, escaped
from translation.text.scripts import is_spaced

_CHIP = re.compile(f"({chips.CHIP})")
_LINE_END = re.compile(r"\s*[\r\n\v\f\x85\u2028\u2029]\s*")
_BREAK = ' type="lb"'

Meaning = tuple[Wrapper, ...] | list[Piece]  # a pair stands for wrappers, and a lone chip for pieces


class Stretch:
    """Whatever lies around the whole sentence, and the style that most of it has, need no chip."""

    def __init__(self, pieces: Sequence[Piece], language: str) -> None:
        self._pieces, self._joint = pieces, " " if is_spaced(language) else ""
        self._around = shared_wrappers(pieces)
        self._style = _usual_style(pieces, len(self._around))
        self._unseen: list[Piece] = []
        self._words, self._numbers = "", count(1)
        self._tags: list[tuple[Tag, Meaning]] = []
        self._read(list(self._styled()), len(self._around))
        breaks: dict[int, chips.Kind] = {at: "break" for at, (tag, _) in enumerate(self._tags) if _BREAK in tag.markup}
        text, self.codes = chips.chipped(Segment(self._words, tuple(tag for tag, _ in self._tags)), breaks)
        self.text = chips.parted(text, self.codes)
        self._meanings = {code.chip: meaning for code, (_, meaning) in zip(self.codes, self._tags, strict=True)}

    def rewritten(self, text: str, before: Sequence[Piece], after: Sequence[Piece]) -> list[Piece]:
        """`before` and `after` hold the piece on each side of the sentence, where there is one."""
        for code in self.codes:
            if code.chip not in text:  # nothing that the file holds may be lost
                text += code.chip
            if code.kind == "break":
                text = text.replace(f"{code.chip} ", code.chip)
        pieces = self._with_kept_words(list(self._parsed(_LINE_END.sub(" ", text))))
        unseen = [piece._replace(wrappers=self._around) for piece in self._unseen]
        heads = shared_wrappers([*before, self._pieces[0]]) if before else ()
        tails = shared_wrappers([*after, self._pieces[-1]]) if after else ()
        pieces = [*(each for each in unseen if each.kind == "anchor"), *pieces]
        pieces += [each for each in unseen if each.kind == "tail"]
        return _pinned(pieces, len(self._around), heads, tails)

    def _styled(self) -> Iterator[Piece]:
        """Makes each unusual style the innermost wrapper, and drops the white space around line breaks."""
        pieces = self._pieces
        for at, piece in enumerate(pieces):
            style = piece.style
            if piece.kind not in WORDS:  # it does not cut a stretch of one style in two
                sides = [_first_style(pieces[:at][::-1]), _first_style(pieces[at:])]
                style = sides[0] if sides[0] is sides[1] else None
            elif piece.kind == "text":
                if at and pieces[at - 1].kind in ("break", "wrap"):
                    piece = piece._replace(text=piece.text.lstrip())
                if at + 1 < len(pieces) and pieces[at + 1].kind in ("break", "wrap"):
                    piece = piece._replace(text=piece.text.rstrip())
            yield piece._replace(wrappers=(*piece.wrappers, style)) if style and style is not self._style else piece

    def _read(self, pieces: list[Piece], depth: int) -> None:
        for wrapper, group in grouped(pieces, depth):
            if wrapper is None:
                for piece in group:
                    self._read_piece(piece)
                continue
            wrappers = shared_wrappers(group)[depth:]  # a link and its colour make one pair
            opening = "".join(each.labels[0] for each in wrappers)
            closing = "".join(each.labels[1] for each in reversed(wrappers))
            if all(piece.kind not in WORDS or _is_symbol(piece.text) for piece in group):
                own = [piece._replace(wrappers=piece.wrappers[depth:]) for piece in group]
                self._alone(own, opening + "".join(piece.label or piece.text for piece in group) + closing)
                continue
            number = next(self._numbers)
            self._tag(f'<bpt i="{number}">{escaped(opening)}</bpt>', "open", wrappers)
            self._read(group, depth + len(wrappers))
            self._tag(f'<ept i="{number}">{escaped(closing)}</ept>', "close", ())

    def _read_piece(self, piece: Piece) -> None:
        if piece.kind in ("anchor", "tail"):
            self._unseen.append(piece)
        elif piece.kind == "wrap":
            self._words += self._joint if piece.text else ""
        elif piece.kind not in WORDS:
            self._alone([piece._replace(wrappers=())], piece.label)
        elif piece.kind != "text" and _CHIP.search(piece.text):
            self._alone([piece._replace(wrappers=())], piece.text)
        else:
            for at, part in enumerate(_CHIP.split(_LINE_END.sub(self._joint, piece.text))):
                if at % 2:  # text that would be taken for a chip
                    self._alone([Piece("text", part)], part)
                else:
                    self._words += part

    def _alone(self, pieces: list[Piece], label: str) -> None:
        kind = _BREAK if pieces[0].kind == "break" else ""
        self._tag(f'<ph{kind} x="{next(self._numbers)}">{escaped(label)}</ph>', "alone", pieces)

    def _tag(self, markup: str, role: Role, meaning: Meaning) -> None:
        self._tags.append((Tag(len(self._words), markup, role), meaning))

    def _parsed(self, text: str) -> Iterator[Piece]:
        opened: list[tuple[Wrapper, ...]] = []
        is_empty, meanings = False, dict(self._meanings)
        for part in filter(None, _CHIP.split(text)):
            meaning = meanings.pop(part, None)
            if meaning is None:
                yield self._placed(Piece("text", part), opened)
            elif isinstance(meaning, list):
                yield from (self._placed(piece, opened) for piece in meaning)
            elif meaning:
                opened.append(meaning)
            else:
                if is_empty:
                    yield self._placed(Piece("text"), opened)
                del opened[-1:]
            is_empty = isinstance(meaning, tuple) and bool(meaning)

    def _placed(self, piece: Piece, opened: list[tuple[Wrapper, ...]]) -> Piece:
        around = [*self._around, *(wrapper for pair in opened for wrapper in pair), *piece.wrappers]
        style = next((each for each in reversed(around) if each.is_style), self._style)
        return piece._replace(wrappers=tuple(each for each in around if not each.is_style), style=style)

    def _with_kept_words(self, pieces: list[Piece]) -> list[Piece]:
        """Code is recognised wherever it has moved to. A word keeps its reading if the edit left that word alone."""
        if not (kept := [piece for piece in self._pieces if piece.kind in ("literal", "ruby")]):
            return pieces
        old, new = ("".join(piece.text for piece in each) for each in (self._pieces, pieces))
        same = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        found: dict[int, Piece] = {}
        for start, piece in zip(_starts(self._pieces), self._pieces, strict=False):
            if piece.kind == "ruby":
                places = [b + start - a for a, b, size in same if a <= start <= a + size - len(piece.text)]
                found |= dict.fromkeys(places, piece)
        for piece in sorted((each for each in kept if each.kind == "literal"), key=lambda each: -len(each.text)):
            places = [match.start() for match in re.finditer(re.escape(piece.text), new) if match.start() not in found]
            found |= dict.fromkeys(places[:1], piece)
        restored = []
        for start, piece in zip(_starts(pieces), pieces, strict=False):
            taken = 0
            for at in sorted(at - start for at in found) if piece.kind == "text" else ():
                if taken <= at and piece.text.startswith((own := found[start + at]).text, at):
                    restored += [piece._replace(text=piece.text[taken:at])] if at > taken else []
                    restored.append(own._replace(wrappers=piece.wrappers))
                    taken = at + len(own.text)
            restored += [piece._replace(text=piece.text[taken:])] if not taken or piece.text[taken:] else []
        return restored


def _is_symbol(text: str) -> bool:
    """A check box, or a picture from a font such as Wingdings, is no word for an engine."""
    return all(category(character) in ("So", "Co") for character in text)


def _starts(pieces: Sequence[Piece]) -> Iterator[int]:
    return accumulate((len(piece.text) for piece in pieces), initial=0)


def _first_style(pieces: Sequence[Piece]) -> Wrapper | None:
    return next((piece.style for piece in pieces if piece.kind in WORDS), None)


def _usual_style(pieces: Sequence[Piece], depth: int) -> Wrapper | None:
    """It is the plainest style outside any link, and of those that are equally plain the commonest."""
    lengths: Counter[Wrapper] = Counter()
    for piece in [each for each in pieces if len(each.wrappers) == depth and each.text.strip()] or pieces:
        if piece.style:
            lengths[piece.style] += len(piece.text)
    return min(lengths, key=lambda style: (len(style.emphasis), -lengths[style]), default=None)


def _pinned(pieces: list[Piece], depth: int, heads: tuple[Wrapper, ...], tails: tuple[Wrapper, ...]) -> list[Piece]:
    """A wrapper that goes on into the sentence before or after is stretched to that edge, so that it stays whole."""
    reach = _stretch_to_start(pieces, heads, depth)
    for at, piece in enumerate(pieces[:reach]):
        pieces[at] = piece._replace(wrappers=tuple(each for each in piece.wrappers if each not in tails[depth:]))
    rest = pieces[reach:][::-1]
    _stretch_to_start(rest, tails, depth)
    return pieces[:reach] + rest[::-1]


def _stretch_to_start(pieces: list[Piece], wrappers: tuple[Wrapper, ...], depth: int) -> int:
    """Returns how many pieces the outermost of them now holds."""
    reaches = [0]
    for level in range(depth + 1, len(wrappers) + 1):
        outer = wrappers[:level]
        reaches.append(max((at for at, piece in enumerate(pieces, 1) if outer[-1] in piece.wrappers), default=0))
        for at, piece in enumerate(pieces[: reaches[-1]]):
            pieces[at] = piece._replace(wrappers=(*outer, *(each for each in piece.wrappers if each not in outer)))
    return max(reaches)
