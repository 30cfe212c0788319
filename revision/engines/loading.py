"""Turning a choice into a working engine. Only workers and commands do this."""

from collections.abc import Sequence

from django.conf import settings

from revision.engines.budgets import Metered
from revision.engines.catalog import EngineChoice
from revision.engines.models import CHAINED
from revision.jobs import pacing
from translation.engines.base import Engine, EngineError
from translation.engines.ctranslate import engine_in
from translation.engines.folders import pairs_in, tokenisation_of
from translation.engines.routing import Chained, Directed
from translation.engines.services.chat import InstructedChat
from translation.engines.store import Store


class Paced:
    """An engine on this machine whose large calls are cut up, so that they can be stopped and passed."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def signature(self, source: str, target: str) -> str:
        return self._engine.signature(source, target)

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        found: dict[str, str] = {}
        for some in pacing.slices(texts, len):
            found.update(zip(some, self._engine.translate(some, source, target), strict=True))
        return [found[text] for text in texts]


def load(choice: EngineChoice, store: Store, markup: str = "") -> Engine:
    if choice.folder:
        if trained_for := {tokenisation_of(choice.folder / pair) for pair in pairs_in(choice.folder)} - {"", markup}:
            advice = f"Use it with --markup {min(trained_for)}, in `translate`."
            raise EngineError("refused", f"This engine was trained on tokenised text. {advice}")
        return Paced(engine_in(choice.folder, settings.ORIKAESHI_THREADS))
    assert choice.configured is not None
    if choice.parts:
        first, second = (load(part, store) for part in choice.parts)
        combine = Chained if choice.configured.kind == CHAINED else Directed
        return combine(first, second, choice.configured.languages[0])
    return Metered(choice.configured, choice.configured.service(), store)


def ask(chat: EngineChoice, store: Store, instruction: str, text: str) -> str:
    """Get a chat model's reply, budgeted and stored as its translations are."""
    assert chat.configured is not None
    service = InstructedChat(chat.configured.service().settings, instruction)
    return Metered(chat.configured, service, store).translate([text], "ja", "ja")[0]
