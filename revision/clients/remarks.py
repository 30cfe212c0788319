"""A sentence's underlines and questions as one list, for programs that can only show a message at a place."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from detection.analysis import Analysis
from detection.rewrites.suggestion import Suggestion
from revision.checks import intake, wording
from revision.checks.open_choices import worded
from revision.checks.setup import Setup
from revision.checks.shown_analysis import Explanation, ShownAnalysis
from translation.errors import UserError
from translation.text.protected import Protector
from translation.text.spans import Span

Level = Literal["failed", "unsure", "question"]
UNEXPLAINED, TOO_LONG = "UNDERLINE_ROUND_TRIP", "SENTENCE_TOO_LONG"


class Fix(NamedTuple):
    """A rewrite, or one answer to a question: the words that replace a span of the sentence."""

    span: Span
    new: str
    label: str


class Remark(NamedTuple):
    rule: str
    level: Level
    span: Span  # in the sentence
    message: str
    fixes: Sequence[Fix] = ()


def remarks_on(
    analysis: Analysis, setup: Setup, rewrites: Sequence[Suggestion] = (), dismissed: Container[str] = ()
) -> list[Remark]:
    shown = ShownAnalysis.alone(analysis, setup, dismissed=dismissed, asks=True)
    return sorted([*_underlines(shown, rewrites), *_questions(shown, analysis)], key=lambda remark: remark.span)


def remark_on_length(sentence: str, protector: Protector) -> Remark | None:
    """Return a remark if the sentence is too long to be checked, so that the rest of its text still can be."""
    try:
        intake.require_short(sentence, protector, _("This sentence"))
    except UserError as error:
        return Remark(TOO_LONG, "unsure", Span(0, len(sentence)), str(error))
    return None


def name_of(level: Level) -> str:
    return _("Question") if level == "question" else str(wording.VERDICTS[level])


def _underlines(shown: ShownAnalysis, rewrites: Sequence[Suggestion]) -> Iterator[Remark]:
    level: Level = "failed" if shown.verdict == "failed" else "unsure"
    for underline in shown.underlines:
        rule = f"UNDERLINE_{underline.reasons[0][0].upper()}" if underline.reasons else UNEXPLAINED
        message = _quoted(underline.text, " ".join(map(_explained, underline.explanations)))
        fixes = [_fix(each) for each in rewrites if underline.number in each["underlines"]]
        yield Remark(rule, level, underline.span, message, fixes)
    if shown.lacks_underline:
        yield Remark(UNEXPLAINED, level, Span(0, len(shown.text)), str(wording.NO_REASON), list(map(_fix, rewrites)))


def _questions(shown: ShownAnalysis, analysis: Analysis) -> Iterator[Remark]:
    for question in shown.questions:
        asked = analysis["questions"][question.number]
        fixes = [
            Fix(Span(each["start"], each["end"]), each["replacement"], worded(each["label"]))
            for each in asked["readings"]
        ]
        yield Remark(f"QUESTION_{asked['kind'].upper()}", "question", question.span, question.question, fixes)


def _quoted(words: str, reason: str) -> str:
    return _("“%(words)s”: %(reason)s") % {"words": words, "reason": reason}


def _explained(explanation: Explanation) -> str:
    return f"{explanation.reason} ({', '.join(explanation.words)})" if explanation.words else explanation.reason


def _fix(rewrite: Suggestion) -> Fix:
    label = str(wording.ORIGINS[rewrite["origin"]])
    return Fix(Span(rewrite["start"], rewrite["end"]), rewrite["replacement"], label)
