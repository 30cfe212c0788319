"""Stored results, arranged for the page and the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from detection.differences import Differences, differences
from revision.projects.models import Check, CheckedSentence
from translation.text.message import Sentence, surroundings
from translation.text.protected import Protector
from translation.text.spans import Span, runs


@dataclass
class ShownSentence:
    row: CheckedSentence
    protector: Protector

    @cached_property
    def placed(self) -> Sentence:
        return Sentence(self.row.text, tuple(Span(*piece) for piece in self.row.pieces))

    @cached_property
    def flagged(self) -> list[Span]:
        return [Span(**stretch) for stretch in self.row.analysis["flagged"]] if self.row.analysis else []

    @property
    def flagged_in_message(self) -> list[Span]:
        return [located for span in self.flagged for located in self.placed.locate(span)]

    @property
    def verdict(self) -> str:
        return self.row.analysis["verdict"] if self.row.analysis else "pending"

    @property
    def source_runs(self) -> list[tuple[str, bool]]:
        return runs(self.row.text, self.flagged)

    @cached_property
    def differences(self) -> Differences:
        assert self.row.analysis is not None
        return differences(self.row.text, self.row.analysis["back_translation"], self.protector)

    @property
    def translation(self) -> str:
        return self.row.analysis["translation"] if self.row.analysis else self.row.text


def shown(check: Check, rows: Iterable[CheckedSentence] | None = None) -> list[ShownSentence]:
    protector = Protector(check.terms)
    return [ShownSentence(row, protector) for row in (check.sentences.defer("table") if rows is None else rows)]


def laid_out(check: Check, sentences: Sequence[ShownSentence]) -> list[tuple[str, ShownSentence | None]]:
    """The translated message: each sentence with the layout before it, and last the layout that ends it."""
    gaps = surroundings(check.text, [sentence.placed.span for sentence in sentences], check.target)
    return list(zip(gaps, [*sentences, None], strict=True))


def translated_message(check: Check, sentences: Sequence[ShownSentence]) -> str:
    return "".join(gap + (sentence.translation if sentence else "") for gap, sentence in laid_out(check, sentences))
