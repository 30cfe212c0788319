"""Finding out whether an engine works: the Test button, and what a worker tells `/healthz`."""

from revision.engines import catalog
from revision.engines.loading import load
from revision.engines.models import ConfiguredEngine, EngineTrial
from revision.jobs import lifecycle, presence, turns
from translation.engines.store import MemoryStore
from translation.engines.trial import try_round_trip


def request_trial(engine: ConfiguredEngine) -> None:
    lifecycle.start(EngineTrial.objects.get_or_create(engine=engine)[0], texts=[])


def run_trial(trial: EngineTrial) -> bool:
    source, *targets = trial.engine.languages
    engine = load(catalog.find(trial.engine.name), MemoryStore())
    turns.record(trial, texts=[try_round_trip(engine, source, target) for target in targets])
    return True


def note_engine(name: str, *, is_up: bool) -> None:
    """Notes on this worker's heartbeat whether the engine works, if it is the default one."""
    if name == catalog.find().name:
        presence.row().update(engine_is_up=is_up)
