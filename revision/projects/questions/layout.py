"""A page of a document's translation, with the headings, lists, tables and links that its file has."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from revision.jobs import files
from revision.projects.documents.contents import opened_file
from revision.projects.models import Correction, Document, Sentence, Translation
from revision.projects.sentences.batches import in_batches
from revision.projects.sentences.renditions import Rendition, prefetch_stretch, prefetches, rendition
from translation.formats import documents as formats
from translation.formats.documents.paragraphs.document import ParagraphDocument
from translation.formats.documents.paragraphs.outline import Block, Role, Run, with_addresses_linked
from translation.formats.plain import TextForm, open_text
from translation.text.scripts import is_spaced, narrowed
from translation.text.spans import Span

ROWS_A_PAGE = 200  # paragraphs and rows of tables, or sentences in a file that has neither
CACHED_SECONDS = 600
UNTRANSLATED = "…"  # holds a sentence's place, so that its source is never shown
_MARKER = re.compile(r"(?P<indent>\s*)(?:(?P<heading>#{1,6}\s)|(?P<bullet>[-*+・･•●○■□◆◇])|(?P<quote>>[>\s]*))?\s*(.*)")


class Reading(NamedTuple):
    page: Page[Any]
    blocks: list[Block]  # a run's `sentence` is the sentence's id
    lines: dict[int, Rendition]  # of those sentences, by id


def read(
    document: Document, language: str, page: int | str | None = None, at: str = "", *, is_public: bool = False
) -> Reading:
    """Lay out the page that has this number, or else the one with the sentence whose id is `at`."""
    sentences = document.sentences.order_by("position")
    if document.stage != Document.Stage.READY:
        sentences = sentences.none()
    first = sentences.first()
    if first and first.place and formats.has_outline(document.name):
        blocks = _outline(document, language)
        blocks = list(_without_asides(blocks)) if is_public else blocks
        rows = [list(row) for _, row in groupby(blocks, _row_of)]
        found = (n for n, row in enumerate(rows) for block in row for run in block.runs if str(run.sentence) == at)
        shown = Paginator(rows, ROWS_A_PAGE).get_page(page or next(found, 0) // ROWS_A_PAGE + 1)
        blocks = [block for row in shown for block in row]
        ids = {run.sentence for block in blocks for run in block.runs if run.sentence}
        own = Sentence.objects.filter(pk__in=ids).prefetch_related(*prefetches(with_analysis=False))
        return Reading(shown, blocks, {each.pk: rendition(each, language) for each in own})
    wanted = sentences.filter(pk=at).first() if re.fullmatch("[0-9]{1,18}", at) else None
    number = page or (wanted.position // ROWS_A_PAGE + 1 if wanted else 1)
    stretch = Paginator(sentences, ROWS_A_PAGE).get_page(number)
    lines = _lines(list(stretch), language)
    return Reading(stretch, list(_plain_blocks(document, list(lines.values()))), lines)


def is_public(document: Document, sentence: Sentence, language: str) -> bool:
    return sentence.pk in read(document, language, at=str(sentence.pk), is_public=True).lines


def _lines(sentences: Sequence[Sentence], language: str) -> dict[int, Rendition]:
    if sentences:
        prefetch_stretch(sentences)
    return {each.pk: rendition(each, language) for each in sentences}


def _outline(document: Document, language: str) -> list[Block]:
    """Reading the file is the slow part. The key holds all that the result depends on, so it is never stale."""
    if (blocks := cache.get(key := _outline_key(document, language))) is None:
        blocks = _laid_out(document, language)
        if key == _outline_key(document, language):  # nothing changed meanwhile
            cache.set(key, blocks, CACHED_SECONDS)
    return blocks


def _outline_key(document: Document, language: str) -> str:
    own = Q(sentence__document=document, language=language)
    tables: list[QuerySet[Any, Any]] = [
        document.sentences.values_list("pk", "revision", "place", "start", "end"),
        Translation.objects.filter(own).values_list("sentence", "revision", "text", "tagged"),
        Correction.objects.filter(own, is_latest=True).values_list("sentence", "text", "tagged"),
    ]
    identity = repr((document.created_at, document.file_id, language, list(map(sorted, tables))))
    return f"outline-{hashlib.sha256(identity.encode()).hexdigest()}"


def _laid_out(document: Document, language: str) -> list[Block]:
    lines: dict[int, Rendition] = {}
    for batch in in_batches(document.sentences.all()):
        lines |= _lines(batch, language)
    replacements = [
        formats.Replacement(own.place, Span(own.start, own.end), [text or UNTRANSLATED], (), own.codes if text else ())
        for own, text in ((line.sentence, line.editable) for line in lines.values())
    ]
    ids: dict[object, int] = {(line.sentence.place, line.sentence.start): pk for pk, line in lines.items()}
    with opened_file(document) as opened:
        assert isinstance(opened, ParagraphDocument)
        blocks = opened.outline(language, lambda: iter(replacements))
    for block in blocks:
        runs = [run._replace(sentence=ids.get((block.place, run.sentence))) for run in block.runs]
        block.runs[:] = with_addresses_linked(runs)
    return blocks


def _without_asides(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.role.kind != "aside":
            yield block
        elif block.role.cell:  # its cell stays, or the rest of the row would move
            yield block._replace(runs=[])


def _row_of(block: Block) -> object:
    return block.role.cell[:2] if block.role.cell else id(block)


def _plain_blocks(document: Document, lines: Sequence[Rendition]) -> Iterator[Block]:
    """Make a paragraph of each line, cell or segment. In a text, what was typed before a line says what it is."""
    blocks: list[Block] = []
    for line, gap in zip(lines, _gaps(document, [line.sentence for line in lines]), strict=True):
        if line.sentence.starts_line or not blocks:
            role, gap = _role(gap)
            blocks.append(Block(role, line.sentence.place, []))
        runs, gap = blocks[-1].runs, gap.strip()
        gap = (" " if runs else "") + (f"{narrowed(gap)} " if gap else "") if is_spaced(line.language) else gap
        runs += [Run(gap, "", frozenset(), None)] if gap else []
        runs.append(Run(line.text or UNTRANSLATED, "", frozenset(), line.sentence.pk))
    return (block._replace(runs=with_addresses_linked(block.runs)) for block in blocks)


def _gaps(document: Document, sentences: Sequence[Sentence]) -> list[str]:
    """Return what stands between each sentence of a text and the one before, within its line."""
    if not sentences or document.is_table or formats.is_bilingual(document.name):
        return [""] * len(sentences)
    before = document.sentences.filter(position=sentences[0].position - 1).first()
    ends = [before.end if before else 0, *(each.end for each in sentences)]
    form = TextForm(document.project.source, document.encoding)
    with files.opened(document) as file, open_text(file, document.name, form) as text:
        whole = text.read(ends[-1])
    return [re.split("[\r\n]", whole[end : each.start])[-1] for end, each in zip(ends, sentences, strict=False)]


def _role(start_of_line: str) -> tuple[Role, str]:
    """Return what a line's marker makes it, and what else stands before its first sentence."""
    found = _MARKER.match(start_of_line)
    assert found is not None
    if found["heading"]:
        return Role("heading", len(found["heading"]) - 1), found[5]
    if found["bullet"]:
        return Role("bullet", 1 + len(found["indent"].replace("\u3000", "  ").expandtabs(2)) // 2), found[5]
    return Role("quote" if found["quote"] else "paragraph"), found[5]
