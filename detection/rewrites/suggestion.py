"""A rewrite, as every interface reports it. Offsets are code points in the original sentence."""

from typing import Literal, TypedDict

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
ORIGINS: dict[Origin, str] = {
    "synonym": "Synonym or other spelling",
    "definition": "Dictionary definition",
    "headword": "One word for the phrase",
    "glossary": "Glossary (model-written)",
    "gloss": "From the English gloss",
    "subject": "Subject supplied",
    "object": "Object supplied",
    "split": "Sentence split",
    "plain": "Plainer wording",
    "shorten": "Redundant part dropped",
    "comma": "Clearer punctuation",
    "back_translation": "Back translation",
    "accepted": "You accepted this before",
    "chat": "Chat model",
}


class Suggestion(TypedDict):
    text: str  # the whole sentence
    translation: str
    back_translation: str
    c_measure: float
    score: float
    origin: Origin
    start: int
    end: int
    replacement: str
    underlines: list[int]  # indexes into the analysis's `flagged`
    is_choice: bool  # a supplied subject or object, which only the writer can decide
