"""What an engine may be told about a text beside the text itself. Only the way forward is ever told anything."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple, Protocol, cast

from translation.engines.base import Engine

SENTENCES_BEFORE, SENTENCES_AFTER = 2, 1
LONGEST_SIDE = 400  # characters


class Context(NamedTuple):
    """The sentences that stand before and after a text, in its own language."""

    before: str = ""
    after: str = ""

    @classmethod
    def around(cls, texts: Sequence[str], place: int) -> "Context":
        before = "\n".join(texts[max(0, place - SENTENCES_BEFORE) : place])
        after = "\n".join(texts[place + 1 : place + 1 + SENTENCES_AFTER])
        return cls(before[-LONGEST_SIDE:], after[:LONGEST_SIDE])

    @classmethod
    def along(cls, texts: Sequence[str]) -> list["Context"]:
        return [cls.around(texts, place) for place in range(len(texts))]


NO_CONTEXT = Context()


@dataclass(frozen=True)
class Guidance:
    """It marks a text as going forward, so an engine applies its formality even if there is nothing else in it."""

    context: Context = NO_CONTEXT
    glossary: tuple[tuple[str, str], ...] = ()  # the text's terms, each with the translation that it must get


class GuidedText(NamedTuple):
    text: str
    guidance: Guidance


EngineText = str | GuidedText


class GuidedEngine(Protocol):
    """An engine that can use guidance. Any other is only ever given plain strings."""

    def heeded(self, guidance: Guidance, source: str, target: str) -> Guidance | None:
        """Return the part of the guidance that it uses, or None if it would translate just the same without."""

    def translate(self, texts: Sequence[EngineText], source: str, target: str) -> list[str]: ...


def heeded_by(engine: Engine, guidance: Guidance | None, source: str, target: str) -> Guidance | None:
    if guidance is None or not hasattr(engine, "heeded"):
        return None
    return cast(GuidedEngine, engine).heeded(guidance, source, target)


def translate_with(engine: Engine, passages: Sequence[EngineText], source: str, target: str) -> list[str]:
    """Translate passages, each with as much of its guidance as this engine uses."""
    told = [guided(text_of(each), heeded_by(engine, guidance_of(each), source, target)) for each in passages]
    return cast(GuidedEngine, engine).translate(told, source, target)


def guided(text: str, guidance: Guidance | None) -> EngineText:
    return GuidedText(text, guidance) if guidance else text


def text_of(passage: EngineText) -> str:
    return passage if isinstance(passage, str) else passage.text


def guidance_of(passage: EngineText) -> Guidance | None:
    return None if isinstance(passage, str) else passage.guidance


def key_of(passage: EngineText) -> str:
    """Return what its translation is stored under, so that none is reused under other guidance."""
    if isinstance(passage, str):
        return passage
    return "\0" + json.dumps([passage.text, *astuple(passage.guidance)], ensure_ascii=False)
