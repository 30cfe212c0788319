"""The default measure: did the meaning reach the translation? docs/meaning.md tells how it works."""

from detection.measures.meaning.measure import MeaningMeasure

__all__ = ["MeaningMeasure"]
