"""A page of a translation as HTML: its blocks nested into lists and tables, with the words that were asked about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from revision.projects.models import Question
from revision.projects.questions.layout import Reading
from translation.formats.documents.paragraphs.outline import Block, Role, Run
from translation.text.spans import Span, merged, runs

EMPHASES = ("b", "i", "u", "s", "sub", "sup", "mark", "code")
LISTS = {"bullet": "ul", "number": "ol"}
PARAGRAPHS = {"quote": "<blockquote>{}</blockquote>", "code": '<pre tabindex="0">{}</pre>', "paragraph": "<p>{}</p>"}
PAGE_HEADINGS = 2  # the levels that the page uses above the document's own


class Letter:
    def __init__(self, reading: Reading, asked: Iterable[Question], ask_at: Mapping[int, str]) -> None:
        """`ask_at` gives, for each sentence, the address that takes a question about it."""
        self._reading, self._ask_at = reading, ask_at
        self._asked = [each for each in asked if not each.answer]
        self._anchored: set[int] = set()
        self._marked_items: set[int | None] = set()

    def html(self) -> SafeString:
        parts = groupby(self._reading.blocks, lambda block: block.role.cell and block.role.cell.table)
        return _joined(self._flow(list(own)) if table is None else self._table(list(own)) for table, own in parts)

    def _table(self, blocks: Sequence[Block]) -> SafeString:
        rows = []
        for _row, own in groupby(blocks, lambda block: block.role.cell and block.role.cell.row):
            cells = [
                format_html(
                    '<{0} colspan="{1}">{2}</{0}>',
                    "th" if cell.is_header else "td",
                    cell.width,
                    self._flow(list(inner)),
                )
                for cell, inner in groupby(own, lambda block: block.role.cell)
                if cell
            ]
            rows.append(format_html("<tr>{}</tr>", _joined(cells)))
        return format_html('<div class="wide" tabindex="0"><table>{}</table></div>', _joined(rows))

    def _flow(self, blocks: Sequence[Block]) -> SafeString:
        parts = groupby(blocks, lambda block: block.role.kind in LISTS)
        return _joined(
            self._lists(list(own)) if is_list else _joined(map(self._paragraph, own)) for is_list, own in parts
        )

    def _lists(self, blocks: Sequence[Block]) -> SafeString:
        items: list[tuple[Block, list[Block]]] = []
        for block in blocks:
            if items and block.role.level > items[-1][0].role.level:
                items[-1][1].append(block)
            else:
                items.append((block, []))
        lists = []
        for kind, own in groupby(items, lambda item: item[0].role.kind):
            entries = (
                format_html("<li{}>{}{}</li>", self._marker(block.role), self._words(block), self._lists(inner))
                for block, inner in own
            )
            lists.append(format_html("<{0}>{1}</{0}>", LISTS[kind], _joined(entries)))
        return _joined(lists)

    def _marker(self, role: Role) -> str:
        """Give an item the number that the file has, since a paragraph, a table or a new page may break its list."""
        if role.item is not None and role.item in self._marked_items:
            return mark_safe(' class="continued"')
        self._marked_items.add(role.item)
        return "" if role.number is None else format_html(' value="{}"', role.number)

    def _paragraph(self, block: Block) -> SafeString:
        if block.role.kind == "heading":
            return format_html("<h{0}>{1}</h{0}>", min(6, max(1, block.role.level) + PAGE_HEADINGS), self._words(block))
        return format_html(PARAGRAPHS.get(block.role.kind, '<p class="note">{}</p>'), self._words(block))

    def _words(self, block: Block) -> SafeString:
        parts = groupby(block.runs, lambda run: run.sentence)
        return _joined(
            _joined(_marked(list(own), [])) if pk is None else self._sentence(pk, list(own)) for pk, own in parts
        )

    def _sentence(self, pk: int, own: Sequence[Run]) -> SafeString:
        line = self._reading.lines[pk]
        anchor = "" if pk in self._anchored else format_html(' id="s{}"', pk)  # a table of contents repeats a heading
        self._anchored.add(pk)
        if line.text is None:
            return format_html('<span class="line"{}>[{}]</span>', anchor, _("Not translated yet"))
        shown = "".join(run.text for run in own)
        questions = [each for each in self._asked if each.comment.sentence_id == pk and each.translation == line.text]
        spans = [span for each in questions if (span := _place_of(each, shown))]
        html = '<span class="line"{} tabindex="0" data-url="{}" data-text="{}">{}</span>'
        words = format_html(html, anchor, self._ask_at[pk], line.text, _joined(_marked(own, spans)))
        if line.is_outdated:
            return format_html('{} <span class="badge stale">{}</span>', words, _("Correction is of an earlier text"))
        return words


def _place_of(question: Question, shown: str) -> Span | None:
    """Find a question's words in a sentence as it is shown, which may lack such marks as those around code."""
    starts = [at for at in range(len(shown)) if shown.startswith(question.words, at)]
    start = min(starts, key=lambda at: abs(at - question.start), default=None)
    return None if start is None else Span(start, start + len(question.words))


def _marked(own: Sequence[Run], asked: Sequence[Span]) -> Iterator[SafeString]:
    offset = 0
    for run in own:
        inside = (Span(max(0, start - offset), min(len(run.text), end - offset)) for start, end in asked)
        pieces = runs(run.text, merged(span for span in inside if span.start < span.end))
        html = _joined(
            format_html('<mark class="noted">{}</mark>' if is_asked else "{}", text) for text, is_asked in pieces
        )
        for tag in (each for each in EMPHASES if each in run.emphasis):
            html = format_html("<{0}>{1}</{0}>", tag, html)
        if run.link:
            html = format_html('<a href="{}" rel="noreferrer nofollow" draggable="false">{}</a>', run.link, html)
        yield html
        offset += len(run.text)


def _joined(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))
