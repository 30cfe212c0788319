"""Turning a choice into a working engine. Only workers and commands do this."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.conf import settings

from detection.measures.opinion import ChatModel, Prompt
from revision.engines.budgets import Metered
from revision.engines.catalog import EngineChoice
from revision.engines.models import CHAINED, ConfiguredEngine
from revision.jobs import pacing
from translation.engines.base import Engine, EngineError
from translation.engines.complaints import Complaint
from translation.engines.ctranslate import engine_in
from translation.engines.folders import pairs_in, tokenisation_of
from translation.engines.routing import Chained, Directed
from translation.engines.services import ServiceSettings
from translation.engines.services.chat import InstructedChat
from translation.engines.store import MemoryStore, Store, keep, stored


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
            raise EngineError("refused", Complaint.TOKENISED.about(method=min(trained_for)))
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


def load_judge(chat: EngineChoice, store: Store) -> ChatModel:
    assert chat.configured is not None
    # Its formality is for its translations, and has no bearing on its opinions.
    service = InstructedChat(replace(chat.configured.service().settings, formality=""), "")
    return ChatModel(service.signature("ja", "ja"), partial(_ask_judge, chat.configured, service.settings, store))


def _ask_judge(configured: ConfiguredEngine, chosen: ServiceSettings, store: Store, prompt: Prompt) -> str:
    """A reply is stored only once it has been found usable, so that a retry asks again."""
    service = InstructedChat(chosen, prompt.instruction, prompt.schema)
    service.timeout = configured.service().timeout
    signature = service.signature("ja", "ja")
    if not (reply := stored(store, signature, [prompt.text]).get(prompt.text)):
        [reply] = Metered(configured, service, MemoryStore()).translate([prompt.text], "ja", "ja")
        prompt.check(reply)
        keep(store, signature, {prompt.text: reply})
    return reply


def probe(choice: EngineChoice) -> None:
    """Raise EngineError if a service in it is seen not to work, or a folder has no models. This spends nothing."""
    for part in choice.parts:
        probe(part)
    if choice.folder:
        load(choice, MemoryStore()).signature(*choice.routes[0])
    elif choice.configured and not choice.parts:
        Metered(choice.configured, choice.configured.service(), MemoryStore()).probe()
