"""Turning a choice into a working engine. Only workers and commands do this."""

from django.conf import settings

from revision.engines.catalog import EngineChoice
from revision.engines.metering import Metered
from revision.engines.models import CHAINED
from translation.engines.base import Engine, EngineError
from translation.engines.ctranslate import engine_in
from translation.engines.folders import pairs_in, tokenisation_of
from translation.engines.routing import Chained, Directed
from translation.engines.services.chat import InstructedChat
from translation.engines.store import Store


def load(choice: EngineChoice, store: Store, markup: str = "") -> Engine:
    if choice.folder:
        if trained_for := {tokenisation_of(choice.folder / pair) for pair in pairs_in(choice.folder)} - {"", markup}:
            advice = f"Use it with --markup {min(trained_for)}, in `translate`."
            raise EngineError("refused", f"This engine was trained on tokenised text. {advice}")
        return engine_in(choice.folder, settings.ORIKAESHI_THREADS)
    assert choice.configured is not None
    if choice.parts:
        first, second = (load(part, store) for part in choice.parts)
        combine = Chained if choice.configured.kind == CHAINED else Directed
        return combine(first, second, choice.configured.languages[0])
    return Metered(choice.configured, choice.configured.service(), store)


def ask(chat: EngineChoice, store: Store, instruction: str, text: str) -> str:
    """A chat model's reply, budgeted and stored as its translations are."""
    assert chat.configured is not None
    service = InstructedChat(chat.configured.service().settings, instruction)
    return Metered(chat.configured, service, store).translate([text], "ja", "ja")[0]
