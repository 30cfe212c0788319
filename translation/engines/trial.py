"""Trying an engine on one sentence before it is trusted."""

from translation.engines.base import Engine, EngineError

SAMPLES = {"ja": "明日は会議があります。", "en": "We have a meeting tomorrow."}


def try_round_trip(engine: Engine, source: str, target: str) -> list[str]:
    """The sample, its translation and its back translation."""
    texts = [SAMPLES[source]]
    for start, end in ((source, target), (target, source)):
        [translation] = engine.translate(texts[-1:], start, end)
        if translation.strip() in ("", texts[-1]):
            raise EngineError("reply", f"The engine did not translate “{texts[-1]}” from {start} to {end}.")
        texts.append(translation)
    return texts
