"""Stored results, arranged for the page and the API."""

import hashlib
import json
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from detection.differences import Differences, differences
from revision.checks import wording
from revision.checks.models import Check, CheckedSentence, Dismissal
from translation.text.message import Sentence, surroundings
from translation.text.protected import Protector
from translation.text.spans import Span, runs


@dataclass(frozen=True)
class Underline:
    number: int  # its place in the analysis's `flagged`
    span: Span
    text: str
    reasons: list[tuple[str, str]]  # what is wrong, and the word concerned if there is one
    digest: str
    is_dismissed: bool
    in_message: list[Span]


@dataclass
class ShownSentence:
    row: CheckedSentence
    check: Check
    protector: Protector
    dismissed: Container[str]

    @cached_property
    def placed(self) -> Sentence:
        return Sentence(self.row.text, tuple(Span(*piece) for piece in self.row.pieces))

    @cached_property
    def all_underlines(self) -> list[Underline]:
        underlines = []
        for number, flag in enumerate(self.row.analysis["flagged"] if self.row.analysis else ()):
            span = Span(flag["start"], flag["end"])
            text = span.of(self.row.text)
            found = list(dict.fromkeys((reason["code"], reason["word"]) for reason in flag["reasons"]))
            digest = hashlib.sha256(json.dumps([self.check.target, text, sorted(found)]).encode()).hexdigest()
            worded = ((str(wording.REASONS[code]), "" if _is_all_of(word, text) else word) for code, word in found)
            reasons = list(dict.fromkeys(worded)) or [(str(wording.NO_REASON), "")]
            underlines.append(
                Underline(number, span, text, reasons, digest, digest in self.dismissed, self.placed.locate(span))
            )
        return underlines

    @property
    def underlines(self) -> list[Underline]:
        return [underline for underline in self.all_underlines if not underline.is_dismissed]

    @property
    def has_dismissed(self) -> bool:
        return len(self.underlines) < len(self.all_underlines)

    @property
    def verdict(self) -> str:
        if self.has_dismissed and not self.underlines:
            return "dismissed"
        return self.row.analysis["verdict"] if self.row.analysis else "pending"

    @property
    def source_runs(self) -> list[tuple[str, Underline | None]]:
        underlines = iter(self.underlines)
        pieces = runs(self.row.text, [underline.span for underline in self.underlines])
        return [(text, next(underlines) if is_marked else None) for text, is_marked in pieces]

    @cached_property
    def differences(self) -> Differences:
        assert self.row.analysis is not None
        return differences(self.row.text, self.row.analysis["back_translation"], self.protector, self.check.source)

    @property
    def translation(self) -> str:
        return self.row.analysis["translation"] if self.row.analysis else self.row.text


def _is_all_of(word: str, text: str) -> bool:
    """But for a particle or two, in which case naming the word would only repeat the underline."""
    return word in text and len(text) - len(word) <= 3


def shown(check: Check, rows: Iterable[CheckedSentence] | None = None) -> list[ShownSentence]:
    protector = check.setup.protector
    dismissed = set(Dismissal.objects.filter(owner_id=check.owner_id).values_list("digest", flat=True))
    return [
        ShownSentence(row, check, protector, dismissed) for row in (check.sentences.all() if rows is None else rows)
    ]


def laid_out(check: Check, sentences: Sequence[ShownSentence]) -> list[tuple[str, ShownSentence | None]]:
    """The translated message: each sentence with the layout before it, and last the layout that ends it."""
    gaps = surroundings(check.text, [sentence.placed.span for sentence in sentences], check.target)
    return list(zip(gaps, [*sentences, None], strict=True))


def translated_message(check: Check) -> str:
    pieces = laid_out(check, shown(check))
    return check.translation or "".join(gap + (sentence.translation if sentence else "") for gap, sentence in pieces)
