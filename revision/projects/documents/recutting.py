"""Cutting a revised export into the sentences that it was written from.

A reviser may split one sentence into several, or take away a full stop. The file alone would then be cut elsewhere.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from revision.projects.documents.matching import Known, squeezed
from revision.projects.sentences.typed_text import one_line
from translation.formats import documents as formats
from translation.formats.documents.base import Passage, TaggedSentence
from translation.formats.documents.paragraphs.document import ParagraphDocument
from translation.markup import chips
from translation.text.spans import Span

MOST_JOINED, MOST_PARTS = 3, 12  # sentences that may have run together, and that one may have been split into


class Recutter:
    def __init__(self, opened: formats.Document, known: Sequence[Known], language: str) -> None:
        self._opened, self._language = opened, language
        self._whole = {squeezed(each.text) for each in known}
        # The words of each revised sentence, alone and with its neighbours, and how long each sentence of them is.
        self._lengths = {
            (words := squeezed(chips.plain(wording))): [len(words)]
            for each in known
            if each.is_revised
            for wording in each.wordings
        }
        current = [each for each in known if each.order is not None]
        for size in range(2, MOST_JOINED + 1):
            for run in zip(*(current[skipped:] for skipped in range(size)), strict=False):
                if any(each.is_revised for each in run):
                    texts = [squeezed(each.text) for each in run]
                    self._lengths.setdefault("".join(texts), list(map(len, texts)))

    def __call__(self, passage: Passage, sentences: list[TaggedSentence]) -> list[TaggedSentence]:
        if not self._lengths or passage.codes is not None:  # a segment is one sentence however it is worded
            return sentences
        spans, at = [], 0
        while at < len(sentences):
            used, own = self._next_spans(passage.text, [each.span for each in sentences[at : at + MOST_PARTS]])
            spans += own
            at += used
        if spans == [each.span for each in sentences]:
            return sentences
        if isinstance(self._opened, ParagraphDocument):
            return self._opened.sentences_at(passage.place, spans)
        uncut = {each.span: each for each in sentences}
        return [
            uncut.get(span) or TaggedSentence(span, one_line(span.of(passage.text), self._language), [])
            for span in spans
        ]

    def _next_spans(self, text: str, spans: Sequence[Span]) -> tuple[int, list[Span]]:
        """Return how many of these spans the next sentences take up, and the spans that they should have."""
        for count in range(len(spans), 0, -1):
            whole = Span(spans[0].start, spans[count - 1].end)
            lengths = self._lengths.get(squeezed(whole.of(text)))
            if lengths and not all(squeezed(span.of(text)) in self._whole for span in spans[:count]):
                letters = [at for at in range(*whole) if not text[at].isspace()]
                edges = pairwise(accumulate(lengths, initial=0))
                return count, [Span(letters[start], letters[end - 1] + 1) for start, end in edges]
        return 1, [spans[0]]
