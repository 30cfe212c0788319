"""What an uploaded file holds: how much there is to check, and its sentences."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from revision.checks import intake
from revision.jobs import files
from revision.projects import tagging
from revision.projects.models import Document
from translation.formats import documents as formats
from translation.formats.documents import markdown_tags
from translation.formats.documents.base import Given
from translation.formats.documents.segmented import sentence_spans
from translation.markup import chips
from translation.text.message import find_sentences
from translation.text.protected import Protector
from translation.text.spans import Span


class Found(NamedTuple):
    """The columns of a `Sentence` that come from the file."""

    position: int
    place: int
    start: int
    end: int
    starts_line: bool
    text: str
    tagged: str
    tags: list[chips.Code]
    given: dict[str, Given]


@contextmanager
def opened_file(document: Document) -> Iterator[formats.Document]:
    with files.opened(document) as file:
        yield formats.open_document(file, document.name, document.project.source, document.column)


def measure(opened: formats.Document, source: str) -> int:
    """How many characters of prose it has. It is refused unless it can be checked."""
    protector = Protector()
    characters, sample = 0, ""
    for passage in opened.passages():
        text = chips.plain(passage.text) if passage.codes else passage.text
        characters += len(text.strip())
        if not sample and intake.can_check(text, source, protector):
            sample = text[: intake.MAX_SENTENCE]
        if len(text) > intake.MAX_SENTENCE:
            for _span, sentence in _split(passage, protector, source):
                intake.require_short(chips.plain(sentence), protector, passage.label)
    if not sample:
        raise intake.nothing_to_check(source, is_empty=not characters)
    return characters


def sentences(document: Document, opened: formats.Document) -> Iterator[Found]:
    project, positions = document.project, count()
    protector = Protector(project.terms.values_list("text", flat=True))
    is_markdown, first_language = formats.is_markdown(document.name), project.languages[0]
    for passage in opened.passages():
        previous_end = None
        # A file that names no target language is taken to have the project's first.
        given = {language or first_language: each for language, each in passage.given.items()}
        for span, text in _split(passage, protector, project.source):
            own_codes = [code for code in passage.codes or () if code.chip in text]
            typed, codes = markdown_tags.chipped(text) if is_markdown else (text, own_codes)
            start, end = passage.offset + span.start, passage.offset + span.end
            starts_line = previous_end is None or "\n" in passage.text[previous_end : span.start]
            wording = tagging.wording(typed, codes)
            yield Found(next(positions), passage.place, start, end, starts_line, *wording, codes, given)
            previous_end = span.end


def _split(passage: formats.Passage, protector: Protector, language: str) -> list[tuple[Span, str]]:
    if passage.codes is None:
        return [(found.span, found.text) for found in find_sentences(passage.text, protector, language)]
    return [(span, span.of(passage.text)) for span in sentence_spans(passage, language, intake.MAX_SENTENCE)]
