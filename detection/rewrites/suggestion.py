"""A rewrite, as every interface reports it. Offsets are code points in the original sentence."""

from typing import Literal, TypedDict

from detection.verdicts import Verdict

Origin = Literal[
    "synonym",
    "definition",
    "headword",
    "glossary",
    "gloss",
    "subject",
    "object",
    "split",
    "plain",
    "shorten",
    "comma",
    "back_translation",
    "accepted",
    "chat",
]


class Suggestion(TypedDict):
    text: str  # the whole sentence
    translation: str
    back_translation: str
    c_measure: float
    score: float
    verdict: Verdict
    origin: Origin
    start: int
    end: int
    replacement: str
    underlines: list[int]  # indexes into the analysis's `flagged`
    is_choice: bool  # a supplied subject or object, which only the writer can decide
