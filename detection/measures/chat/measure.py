"""The measure in which a chat model judges each sentence."""

from collections.abc import Mapping, Sequence

from detection.measures.base import RoundTrip
from detection.measures.chat.asking import ask_opinions, prompt_version
from detection.measures.meaning import MeaningMeasure
from detection.measures.meaning.checks import findings_and_doubt
from detection.measures.opinion import Mistake, Severity
from detection.measures.reasons import Finding
from detection.verdicts import Reliability, Verdict
from translation.errors import gettext_noop
from translation.text.spans import Span

# A sentence scores by its worst error. At the default threshold a major one fails it, and a minor one makes it unsure.
SCORES: dict[Severity, float] = {"major": 0.2, "minor": 0.45}


class ChatMeasure(MeaningMeasure):
    """The named checks still apply, whatever the model says. The parts in a table keep the meaning measure's scores."""

    name = "chat"
    label = gettext_noop("Chat model")
    asks_chat = True

    @classmethod
    def reliability(cls, source: str, target: str) -> Mapping[Verdict, Reliability] | None:
        return None

    @property
    def models(self) -> dict[str, str]:
        chat = self.setting.chat.signature if self.setting.chat else ""
        return super().models | {"chat": f"{chat}-{prompt_version()}"}

    def review(self, wholes: Sequence[RoundTrip]) -> None:
        opinions = ask_opinions([(trip.text, trip.translation) for trip in wholes], self.setting)
        for trip, opinion in zip(wholes, opinions, strict=True):
            named, doubt = findings_and_doubt(self.compare(trip.text, trip.translation, trip.back_translation))
            trip.opinion = opinion
            trip.score = round(min([1.0, doubt, *(SCORES[error["severity"]] for error in opinion["errors"])]), 4)
            trip.findings = [*named, *(_finding(error, trip.text) for error in opinion["errors"])]


def _finding(error: Mistake, text: str) -> Finding:
    span = Span(error["start"], error["end"])
    return Finding(error["kind"], span.of(text), span)
