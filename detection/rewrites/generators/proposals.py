"""A chat model's rewordings of whole sentences."""

import logging
import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from operator import eq

from detection.rewrites.edit import Edit
from detection.rewrites.guards import keeps_english_mood, keeps_mood
from detection.rewrites.original import Original
from translation.engines.base import EngineError
from translation.text.scripts import is_written_in
from translation.text.spans import Span

CONFIDENCE = 0.75
MOST_FROM_CHAT = 3
INSTRUCTION = (
    "Machine translation gets this {name} sentence wrong, most likely at: {parts}. Rewrite it in plain, unambiguous"
    " {name} that means exactly the same. Keep its politeness and honorifics, tense, names, numbers, links and code."
    f" Reply with up to {MOST_FROM_CHAT} rewritten sentences, one a line, and nothing else."
)
# A language's name, its comma, and what a reworded sentence must keep.
_CHAT_LANGUAGES = {"ja": ("Japanese", "、", keeps_mood), "en": ("English", ", ", keeps_english_mood)}
# A bullet or a number at the start of a line. No digit may follow its point, or 1.5 would be taken for one.
_LIST_MARK = re.compile(r"^\s*(?:[-*・]|\d[.)．）](?!\d))\s*")

logger = logging.getLogger(__name__)
AskChat = Callable[[str, str], str]


def from_chat(originals: list[Original], ask_chat: AskChat, language: str = "ja") -> Iterator[tuple[Original, Edit]]:
    """Ask a chat model for rewordings.

    After one failure the model is left alone: each further try could cost a time-out.
    """
    name, comma, is_faithful = _CHAT_LANGUAGES[language]
    for original in originals:
        parts = (span.of(original.text) for span in original.focus)
        try:
            reply = ask_chat(INSTRUCTION.format(name=name, parts=comma.join(parts)), original.text)
        except EngineError as error:
            logger.warning("The chat model proposed no rewrites: %s", error)
            return
        lines = (_LIST_MARK.sub("", line).strip() for line in reply.splitlines())
        proposals = [line for line in lines if is_written_in(line, language) and is_faithful(original.text, line)]
        for proposal in proposals[:MOST_FROM_CHAT]:
            yield original, _as_edit(original, proposal)


def _as_edit(original: Original, proposal: str) -> Edit:
    """Turn a whole reworded sentence into an edit of the run of words that differs."""
    text = original.text
    start = max(at for at in original.boundaries if at <= _same_start(text, proposal))
    same_tail = _same_start(text[start:][::-1], proposal[start:][::-1])
    end = min(at for at in original.boundaries if at >= len(text) - same_tail)
    return Edit(Span(start, end), proposal[start : len(proposal) - len(text) + end], "chat", CONFIDENCE)


def _same_start(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, one, other)))
