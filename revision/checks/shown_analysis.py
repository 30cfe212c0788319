"""One sentence's analysis and rewrites, arranged for a page. Checks, projects and studies all show them this way."""

import hashlib
import json
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from detection.analysis import Analysis, Part
from detection.differences import back_runs
from detection.measures.registry import MEASURES
from detection.questions.question import Reading
from detection.rewrites.suggestion import Suggestion
from detection.verdicts import UNDERLINED
from revision.checks import open_choices, wording
from revision.checks.diagram import Diagram, draw
from revision.checks.open_choices import ShownAssumption, ShownQuestion
from revision.checks.setup import Setup
from translation.text.message import Sentence
from translation.text.spans import Span, runs, without

CONTEXT_CHARACTERS = 12
VAGUE = ("drift", "omission")
PARTICLES = 3  # characters that an underline may have beyond its word

Trip = TypeVar("Trip", Analysis, Part, Reading, Suggestion)


class Explanation(NamedTuple):
    """One reason, given once, with all the underlined text that it is about."""

    quotes: list[str]
    reason: str
    words: list[str]  # those at fault, where the quotes do not make that plain


@dataclass(frozen=True)
class Underline:
    number: int  # its place in the analysis's `flagged`
    span: Span
    text: str
    reasons: list[tuple[str, str]]  # each one's code, and the word concerned if there is one
    digest: str
    is_dismissed: bool
    in_message: list[Span]

    @property
    def explanations(self) -> list[Explanation]:
        return _explain([self])


class Run(NamedTuple):
    """A stretch of the source, and the underline or the question that marks it, if any."""

    text: str
    underline: Underline | None
    question: ShownQuestion | None
    in_message: list[Span]


@dataclass(kw_only=True)
class ShownAnalysis:
    """An analysis, arranged for a template.

    Unless it `shows_target`, nothing that it gives a template holds a word of the target language.
    """

    placed: Sentence
    analysis: Analysis | None
    setup: Setup
    is_done: bool = True
    dismissed: Container[str] = ()
    shows_target: bool = True
    asks: bool = False  # whether it shows questions and assumptions
    scope_id: object = None  # of a project's document, whose team shares the questions that it calls clear

    @classmethod
    def alone(cls, analysis: Analysis, setup: Setup, **options: Any) -> "ShownAnalysis":
        """Show a sentence that is not part of a message."""
        placed = Sentence(analysis["text"], (Span(0, len(analysis["text"])),))
        return cls(placed=placed, analysis=analysis, setup=setup, **options)

    def __post_init__(self) -> None:
        if self.analysis and not self.shows_target:
            self.analysis = _without_target(self.analysis)

    @property
    def text(self) -> str:
        return self.placed.text

    @property
    def target(self) -> str:
        return self.setup.target if self.shows_target else ""

    @property
    def score_is_c_measure(self) -> bool:
        return MEASURES[self.setup.measure].score_is_c_measure

    @cached_property
    def all_underlines(self) -> list[Underline]:
        underlines = []
        for number, flag in enumerate(self.analysis["flagged"] if self.analysis else ()):
            span = Span(flag["start"], flag["end"])
            text = span.of(self.text)
            found: list[tuple[str, str]] = list(dict.fromkeys((each["code"], each["word"]) for each in flag["reasons"]))
            digest = hashlib.sha256(json.dumps([self.setup.target, text, sorted(found)]).encode()).hexdigest()
            underlines.append(
                Underline(number, span, text, found, digest, digest in self.dismissed, self.placed.locate(span))
            )
        return underlines

    @property
    def underlines(self) -> list[Underline]:
        return [underline for underline in self.all_underlines if not underline.is_dismissed]

    @property
    def explanations(self) -> list[Explanation]:
        return _explain(self.underlines)

    @property
    def has_dismissed(self) -> bool:
        return len(self.underlines) < len(self.all_underlines)

    @property
    def verdict(self) -> str:
        if self.has_dismissed and not self.underlines:
            return "dismissed"
        return self.analysis["verdict"] if self.analysis else "pending"

    @property
    def lacks_underline(self) -> bool:
        """It did not pass, but no part has been blamed."""
        return self.verdict in UNDERLINED and not self.all_underlines

    @cached_property
    def all_questions(self) -> list[ShownQuestion]:
        if not (self.asks and self.analysis and self.is_done):
            return []
        return open_choices.questions_of(self.analysis, self.placed, self.dismissed, self.scope_id)

    @property
    def questions(self) -> list[ShownQuestion]:
        return [question for question in self.all_questions if not question.is_dismissed]

    @property
    def has_clear_questions(self) -> bool:
        return len(self.questions) < len(self.all_questions)

    @property
    def assumptions(self) -> list[ShownAssumption]:
        """List what the translation supplied, except where a question already asks about the same words."""
        if not (self.asks and self.analysis and self.is_done and self.shows_target):
            return []
        asked = {question.span for question in self.questions}
        return [each for each in open_choices.assumptions_of(self.analysis, self.placed) if each.span not in asked]

    @property
    def source_runs(self) -> list[Run]:
        """Split the source at its marks. Where an underline and a question meet, the underline is drawn."""
        underlined = [underline.span for underline in self.underlines]
        marks = {each.span: Run(each.text, each, None, each.in_message) for each in self.underlines}
        for question in self.questions:
            for span in without(question.span, underlined):
                marks[span] = Run(span.of(self.text), None, question, self.placed.locate(span))
        marked = (marks[span] for span in sorted(marks))
        return [next(marked) if is_marked else Run(text, None, None, []) for text, is_marked in runs(self.text, marks)]

    @cached_property
    def back_runs(self) -> list[tuple[str, bool]]:
        """Return the back translation, with the words that the source lacks marked."""
        assert self.analysis is not None
        back = self.analysis["back_translation"]
        return back_runs(self.text, back, self.setup.protector, self.setup.source)

    @property
    def lost(self) -> list[str]:
        """List the words of the source that did not come back."""
        assert self.analysis is not None
        return list(dict.fromkeys(self.text[each["start"] : each["end"]] for each in self.analysis["lost"]))

    @property
    def translation(self) -> str:
        return self.analysis["translation"] if self.analysis else self.text

    @cached_property
    def diagram(self) -> Diagram:
        assert self.analysis is not None
        return draw(self.analysis["table"], self.analysis["parts"])

    def offer(self, suggestion: Suggestion) -> dict[str, Any]:
        """Return a rewrite of this sentence, with a little of the text on each side of what it changes."""
        before, after = self.text[: suggestion["start"]], self.text[suggestion["end"] :]
        return {
            **(suggestion if self.shows_target else _untranslated(suggestion)),
            "before": "…" * (len(before) > CONTEXT_CHARACTERS) + before[-CONTEXT_CHARACTERS:],
            "after": after[:CONTEXT_CHARACTERS] + "…" * (len(after) > CONTEXT_CHARACTERS),
            # "From the English gloss" would name the target language.
            "origin_name": wording.ORIGINS[suggestion["origin"]] if self.shows_target else "",
            "in_message": self.placed.enclosing(Span(suggestion["start"], suggestion["end"])),
        }


def _explain(underlines: Iterable[Underline]) -> list[Explanation]:
    by_code: dict[str, Explanation] = {}
    for underline in underlines:
        for code, word in underline.reasons or [("", "")]:
            reason = str(wording.REASONS[code] if code else wording.NO_REASON)
            quotes, _, words = by_code.setdefault(code, Explanation([], reason, []))
            if underline.text not in quotes:
                quotes.append(underline.text)
            if word and word not in words and _adds_to(underline.text, code, word):
                words.append(word)
    return list(by_code.values())


def _adds_to(text: str, code: str, word: str) -> bool:
    """Tell whether naming the word says more than the underlined text does. A vague reason blames all of that text."""
    return word not in text or (code not in VAGUE and len(text) - len(word) > PARTICLES)


def _untranslated(trip: Trip) -> Trip:
    copy = trip.copy()
    copy["translation"] = ""
    return copy


def _without_target(analysis: Analysis) -> Analysis:
    hidden = _untranslated(analysis)
    # A reason may quote a word of the translation, and the signature names its language.
    hidden["reasons"], hidden["signature"] = [], ""
    hidden["flagged"] = [
        {**flag, "reasons": [{"code": each["code"], "word": ""} for each in flag["reasons"]]}
        for flag in analysis["flagged"]
    ]
    hidden["questions"] = [
        {**each, "readings": [_untranslated(reading) for reading in each["readings"]]} for each in analysis["questions"]
    ]
    hidden["parts"] = [_untranslated(part) for part in analysis["parts"]]
    if table := analysis.get("table"):
        hidden["table"] = {
            **table,
            "subtrees": [_untranslated(part) for part in table["subtrees"]],
            "check": [
                {
                    "part": _untranslated(each["part"]),
                    "reference": each["reference"] and _untranslated(each["reference"]),
                }
                for each in table["check"]
            ],
        }
    return hidden
