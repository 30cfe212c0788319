"""The Test button: one sentence there and back, run by a worker."""

from revision.engines import catalog
from revision.engines.loading import load
from revision.engines.models import ConfiguredEngine
from revision.queue import enqueue
from translation.engines.base import EngineError
from translation.engines.store import MemoryStore
from translation.engines.trial import try_round_trip


def request_trial(engine: ConfiguredEngine) -> None:
    row = ConfiguredEngine.objects.filter(pk=engine.pk)
    row.update(trial={"pending": True})
    if not enqueue("revision.engines.tasks.try_engine", engine.pk):
        row.update(trial={"fault": "broker"})


def run_trial(engine_id: int) -> None:
    row = ConfiguredEngine.objects.filter(pk=engine_id, trial__pending=True)
    if configured := row.first():
        source, *targets = configured.languages
        outcome: dict[str, object] = {"fault": "internal"}
        try:
            engine = load(catalog.find(configured.name), MemoryStore())
            outcome = {"texts": [try_round_trip(engine, source, target) for target in targets]}
        except EngineError as error:
            outcome = {"fault": error.fault, "detail": str(error)}
        finally:
            row.update(trial=outcome)
