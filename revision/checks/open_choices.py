"""A sentence's questions and assumptions, arranged for a page, and the questions that writers have called clear."""

import hashlib
import json
from collections.abc import Container
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import get_language

from detection.analysis import Analysis
from detection.questions.question import Question, Reading, Wording
from translation.text.message import Sentence
from translation.text.spans import Span

CONTEXT_CHARACTERS = 12
# A dismissal holds after these many same characters: enough to tell one use from another, and to outlast other edits.
REMEMBERED_CHARACTERS = 6
ORIGIN = "reading"  # what a revision or a study's answer records when a reading was taken


@dataclass(frozen=True)
class ShownReading:
    origin: ClassVar[str] = ORIGIN

    label: str
    text: str
    translation: str
    before: str
    changed: str
    after: str
    in_message: Span  # what `replacement` takes the place of
    replacement: str


@dataclass(frozen=True)
class ShownQuestion:
    number: int  # its place in the analysis's `questions`
    span: Span
    words: str
    question: str
    readings: list[ShownReading]
    digest: str
    is_dismissed: bool


@dataclass(frozen=True)
class ShownAssumption:
    span: Span
    words: str
    assumed: str
    readings: list[ShownReading]


def digest(text: str, question: Question, scope_id: object) -> str:
    """Return what a dismissal is stored by. With the scope of a project's document, it holds for the whole team."""
    words = text[max(0, question["start"] - REMEMBERED_CHARACTERS) : question["end"]]
    return hashlib.sha256(json.dumps([question["kind"], words, str(scope_id)]).encode()).hexdigest()


def questions_of(
    analysis: Analysis, placed: Sentence, dismissed: Container[str], scope_id: object
) -> list[ShownQuestion]:
    return [
        ShownQuestion(
            number=number,
            span=(span := Span(each["start"], each["end"])),
            words=span.of(placed.text),
            question=worded(each["question"]),
            readings=[_reading(reading, placed) for reading in each["readings"]],
            digest=(key := digest(placed.text, each, scope_id)),
            is_dismissed=key in dismissed,
        )
        for number, each in enumerate(analysis["questions"])
    ]


def assumptions_of(analysis: Analysis, placed: Sentence) -> list[ShownAssumption]:
    return [
        ShownAssumption(
            span=(span := Span(each["start"], each["end"])),
            words=span.of(placed.text),
            assumed=worded(each["assumed"]),
            readings=[_reading(reading, placed) for reading in each["readings"]],
        )
        for each in analysis["assumptions"]
    ]


def worded(wording: Wording) -> str:
    """Return it in the language of the interface."""
    return wording["ja" if (get_language() or "").startswith("ja") else "en"]


def _reading(reading: Reading, placed: Sentence) -> ShownReading:
    before, after = placed.text[: reading["start"]], placed.text[reading["end"] :]
    # With a character on each side, an insertion no longer fits once it is made, so a second tap does nothing.
    edited = Span(reading["start"] - len(before[-1:]), reading["end"] + len(after[:1]))
    return ShownReading(
        label=worded(reading["label"]),
        text=reading["text"],
        translation=reading.get("translation", ""),
        before="…" * (len(before) > CONTEXT_CHARACTERS) + before[-CONTEXT_CHARACTERS:],
        changed=reading["replacement"],
        after=after[:CONTEXT_CHARACTERS] + "…" * (len(after) > CONTEXT_CHARACTERS),
        in_message=placed.enclosing(edited),
        replacement=before[-1:] + reading["replacement"] + after[:1],
    )
