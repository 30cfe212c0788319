"""What a chat model says of one sentence, as every interface reports it. Offsets are code points in the sentence."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from detection.measures.reasons import Code
from detection.questions.question import Question, Wording
from detection.verdicts import Verdict

Severity = Literal["major", "minor"]


class Mistake(TypedDict):
    start: int
    end: int
    kind: Code
    severity: Severity
    explanation: Wording


class Rewrite(TypedDict):
    """It has only its text until it has been tried."""

    text: str
    translation: NotRequired[str]
    back_translation: NotRequired[str]
    score: NotRequired[float]
    verdict: NotRequired[Verdict]


class Opinion(TypedDict):
    errors: list[Mistake]
    questions: list[Question]
    rewrites: list[Rewrite]


class Prompt(NamedTuple):
    instruction: str
    text: str
    schema: Mapping[str, Any]
    check: Callable[[str], object]  # raises EngineError for a reply that cannot be used, and so must not be stored


class ChatModel(NamedTuple):
    signature: str
    ask: Callable[[Prompt], str]
