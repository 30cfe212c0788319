"""Every measure by its name. A new measure is one class and one entry here, and no page or command names it."""

from detection.measures.base import Measure
from detection.measures.meaning import MeaningMeasure
from detection.measures.paper import PaperMeasure

MEASURES: dict[str, type[Measure]] = {measure.name: measure for measure in (MeaningMeasure, PaperMeasure)}
DEFAULT_MEASURE = MeaningMeasure.name
