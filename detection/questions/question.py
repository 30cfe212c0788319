"""A question or an assumption, as every interface reports it. Offsets are code points in the sentence."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, NotRequired, TypedDict

from rapidfuzz.distance import Postfix, Prefix

from translation.text.spans import Span

Kind = Literal[
    "yes_or_no",
    "soft_refusal",
    "boundary",
    "vague_time",
    "negation_scope",
    "modifier_scope",
    "rareru",
    "who",
    "word_sense",
    "name",
    "reference",
]
AssumptionKind = Literal["subject", "recipient", "gender"]


class Wording(TypedDict):
    """The same words for the writer, in each language of the interface."""

    ja: str
    en: str


class Reading(TypedDict):
    text: str  # the whole sentence, rewritten so that only this reading is left
    label: Wording
    start: int  # `text` is the sentence with `replacement` in place of `start` to `end`
    end: int
    replacement: str
    translation: NotRequired[str]


class Question(TypedDict):
    start: int
    end: int
    kind: Kind
    question: Wording
    readings: list[Reading]


class Assumption(TypedDict):
    start: int
    end: int
    kind: AssumptionKind
    assumed: Wording  # what the translation chose
    readings: list[Reading]  # what it could have chosen instead


class Option(NamedTuple):
    """A reading before it is applied: its label in Japanese and in English, and the words that replace a span."""

    ja: str
    en: str
    span: Span
    replacement: str


def question(text: str, span: Span, kind: Kind, ask: tuple[str, str], options: Iterable[Option]) -> Question:
    """Builds a question. `ask` is its Japanese and English, in which `{}` stands for the words of the span."""
    ja, en = (wording.replace("{}", span.of(text)) for wording in ask)
    return Question(
        start=span.start, end=span.end, kind=kind, question=Wording(ja=ja, en=en), readings=readings(text, options)
    )


def readings(text: str, options: Iterable[Option]) -> list[Reading]:
    """Applies each option to the text, and narrows its edit to what changes."""
    found = []
    for ja, en, span, new in options:
        old = span.of(text)
        head = _beyond_chance(Prefix.similarity(old, new))
        tail = _beyond_chance(Postfix.similarity(old[head:], new[head:]))
        found.append(
            Reading(
                text=text[: span.start] + new + text[span.end :],
                label=Wording(ja=ja, en=en),
                start=span.start + head,
                end=span.end - tail,
                replacement=new[head : len(new) - tail],
            )
        )
    return found


def _beyond_chance(shared: int) -> int:
    """One shared character is mostly part of a different word, like the す of です and します."""
    return shared if shared > 1 else 0
