"""A rewrite, as every interface reports it. Offsets are code points in the original sentence."""

from typing import Literal, TypedDict

from detection.verdicts import Verdict

Origin = Literal[
    "synonym",
    "definition",
    "headword",
    "glossary",
    "jargon",
    "name",
    "order",
    "split",
    "plain",
    "shorten",
    "comma",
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
    underlines: list[int]  # the indexes into the analysis's `flagged` of those that it may mend
    is_choice: bool  # the reading of a name, which only the writer can confirm
