"""What every document that is made of paragraphs does in the same way."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import IO, NamedTuple, Protocol

from translation.formats.documents.base import Notice, Passage, Replacement, Replacements, TaggedSentence
from translation.formats.documents.paragraphs.outline import HIDDEN, UNSEEN, Block, Role, runs_of
from translation.formats.documents.paragraphs.paragraph import Paragraph
from translation.formats.documents.paragraphs.pieces import Piece, has_words
from translation.formats.plain import UNKNOWN_FORM, TextForm
from translation.text.spans import Span


class Contents(Protocol):
    """A file as it has been read. Putting new pieces in its paragraphs changes it."""

    paragraphs: list[Paragraph]  # in reading order, each before those that lie inside it
    notices: list[Notice]

    def set_language(self, language: str) -> None:
        """Says that the file is to become a translation. It is called before any paragraph is put."""

    def save(self, out: IO[bytes]) -> None: ...


class _Rewritten(NamedTuple):
    paragraph: Paragraph
    place: int
    pieces: list[Piece]


class ParagraphDocument:
    """A sentence is known by its paragraph's number, from 1, and by its span in that paragraph's plain text."""

    is_table = False

    def __init__(self, read: Callable[[], Contents], language: str, form: TextForm = UNKNOWN_FORM) -> None:
        self._read, self._language, self.form = read, language, form
        self._unchanged: Contents | None = read()
        self.notices = self._unchanged.notices

    @property
    def _contents(self) -> Contents:
        self._unchanged = self._unchanged or self._read()
        return self._unchanged

    def passages(self) -> Iterator[Passage]:
        for place, paragraph in enumerate(self._contents.paragraphs, start=1):
            if has_words(paragraph.pieces) and paragraph.shift_from_original() is None:
                split = partial(paragraph.sentences, self._language)
                yield Passage(place, 0, paragraph.text, paragraph.label, split=split)

    def sentences_at(self, place: int, spans: Sequence[Span]) -> list[TaggedSentence]:
        """Cuts a passage into sentences at these spans, and not where its punctuation would."""
        return self._contents.paragraphs[place - 1].sentences_at(spans, self._language)

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        [language] = languages
        contents, self._unchanged = self._contents, None
        if language != self._language:
            contents.set_language(language)
        for paragraph, _, pieces in reversed(list(self._rewritten(contents, language, replacements))):
            if pieces is not paragraph.pieces and not _is_only_cut(paragraph.pieces, pieces):
                paragraph.put(pieces)
        contents.save(out)

    def outline(self, language: str, replacements: Replacements) -> list[Block]:
        """Gives what a reader sees, with the new sentences in it. Only an empty cell has a block with no runs."""
        rewritten = self._rewritten(self._contents, language, replacements)
        blocks = [
            Block(_role_of(each), place, runs_of(pieces)) for each, place, pieces in rewritten if each.role != HIDDEN
        ]
        filled = {block.role.cell for block in blocks if block.runs} | {None}
        empty = {block.role.cell: block for block in blocks if block.role.cell not in filled}
        return [block for block in blocks if block.runs or empty.get(block.role.cell) is block]

    def _rewritten(self, contents: Contents, language: str, replacements: Replacements) -> Iterator[_Rewritten]:
        by_place: dict[int, list[Replacement]] = defaultdict(list)
        for replacement in replacements():
            by_place[replacement.place].append(replacement)
        places = {paragraph: place for place, paragraph in enumerate(contents.paragraphs, start=1)}
        for paragraph, place in places.items():
            shift = paragraph.shift_from_original()
            if paragraph.original and shift is not None:
                place = places[paragraph.original]
            news = [_shifted(each, shift or 0) for each in by_place[place]]
            if news or (language != self._language and paragraph.text and not has_words(paragraph.pieces)):
                pieces = paragraph.rewritten(news, self._language, language)
                if shift:  # its sentences are known by where they start in the original
                    pieces = [each._replace(sentence=each.sentence and each.sentence - shift) for each in pieces]
                yield _Rewritten(paragraph, place, pieces)
            else:
                yield _Rewritten(paragraph, place, paragraph.pieces)


def _role_of(paragraph: Paragraph) -> Role:
    """Hidden words may go anywhere in a translation, so the whole of their paragraph is set aside."""
    unseen = [piece for piece in paragraph.pieces if piece.style and UNSEEN in piece.style.emphasis]
    return paragraph.role._replace(kind="aside") if has_words(unseen) else paragraph.role


def _shifted(replacement: Replacement, shift: int) -> TaggedSentence | Span:
    span, text = Span(replacement.span.start + shift, replacement.span.end + shift), replacement.texts[0]
    return span if text is None else TaggedSentence(span, text, list(replacement.codes))


def _is_only_cut(old: list[Piece], new: list[Piece]) -> bool:
    """Tells whether the new pieces are the old ones, cut where the sentences meet."""

    def letters(pieces: list[Piece]) -> list[object]:
        return [(each, piece.kind, piece.wrappers, piece.style) for piece in pieces for each in piece.text or [""]]

    return "".join(piece.text for piece in old) == "".join(piece.text for piece in new) and letters(old) == letters(new)
