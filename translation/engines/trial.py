"""Trying an engine on one sentence before it is trusted."""

from translation.engines.base import Engine, EngineError
from translation.engines.complaints import Complaint

SAMPLES = {"ja": "明日は会議があります。", "en": "We have a meeting tomorrow."}


def try_round_trip(engine: Engine, source: str, target: str) -> list[str]:
    """Return the sample, its translation and its back translation."""
    texts = [SAMPLES[source]]
    for start, end in ((source, target), (target, source)):
        [translation] = engine.translate(texts[-1:], start, end)
        if translation.strip() in ("", texts[-1]):
            raise EngineError("reply", Complaint.NOT_TRANSLATED.about(text=texts[-1], source=start, target=end))
        texts.append(translation)
    return texts
