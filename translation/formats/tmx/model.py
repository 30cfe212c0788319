"""What a TMX file holds, in a form that is always valid TMX 1.4b."""

from collections.abc import Sequence
from typing import NamedTuple

Attributes = dict[str, str]

ANY_LANGUAGE = "*all*"
HEADER_DEFAULTS = {
    "creationtool": "Orikaeshi",
    "creationtoolversion": "1",
    "segtype": "sentence",
    "o-tmf": "unknown",
    "adminlang": "en",
    "srclang": ANY_LANGUAGE,
    "datatype": "unknown",
}


class Note(NamedTuple):
    """A `note` or a `prop`."""

    element: str
    attributes: Attributes
    text: str

    @classmethod
    def prop(cls, kind: str, text: str) -> "Note":
        return cls("prop", {"type": kind}, text)


class Variant(NamedTuple):
    """A `tuv`: one language's side of a unit."""

    language: str  # as the file spells it
    segment: str  # the XML inside `seg`, which `segments` and `inline` make and read
    attributes: Attributes
    notes: Sequence[Note]


class Unit(NamedTuple):
    """A `tu`."""

    variants: Sequence[Variant]
    attributes: Attributes
    notes: Sequence[Note]


class Encoding(NamedTuple):
    """A `ude`: a table of user-defined characters."""

    attributes: Attributes
    maps: Sequence[Attributes]


class Header(NamedTuple):
    attributes: Attributes
    notes: Sequence[Note]
    encodings: Sequence[Encoding]
