"""Every measure by its name. A new measure is one class and one entry here, and no page or command names it."""

from detection.measures.base import Measure
from detection.measures.chat.measure import ChatMeasure
from detection.measures.meaning import MeaningMeasure
from detection.measures.paper import PaperMeasure

MEASURES: dict[str, type[Measure]] = {measure.name: measure for measure in (MeaningMeasure, PaperMeasure, ChatMeasure)}
MEASURE_NAMES = list(MEASURES)
LOCAL_MEASURES = [name for name, measure in MEASURES.items() if not measure.asks_chat]
