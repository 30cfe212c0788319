"""Why a sentence, or a part of it, is underlined."""

from typing import Literal, NamedTuple, TypedDict

from translation.text.spans import Span

Code = Literal[
    "untranslated",
    "number",
    "date",
    "name",
    "negation_lost",
    "negation_gained",
    "invented_subject",
    "role",
    "opposite",
    "modality",
    "repetition",
    "omission",
    "addition",
    "drift",
]

SENTENCES: dict[Code, str] = {
    "untranslated": "This was left untranslated.",
    "number": "A number differs in the translation.",
    "date": "A date or time differs in the translation.",
    "name": "A name is changed or missing in the translation.",
    "negation_lost": "The negation was lost.",
    "negation_gained": "The translation denies what the source does not.",
    "invented_subject": "The translation speaks of someone whom the source does not mention.",
    "role": "The two parties have changed places in the translation.",
    "opposite": "The translation says the opposite.",
    "modality": "The translation changes whether this is certain, required, asked for or done.",
    "repetition": "The translation repeats itself.",
    "omission": "This seems to be missing from the translation.",
    "addition": "The translation adds something that the source does not say.",
    "drift": "This seems to have changed its meaning.",
}


class Reason(TypedDict):
    code: Code
    word: str  # the translation's if the fault is something that it added, and otherwise the source's


class Finding(NamedTuple):
    """A reason, and where in the source it lies."""

    code: Code
    word: str
    span: Span
