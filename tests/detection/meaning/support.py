from detection.languages import JAPANESE
from detection.measures.base import InstalledEncoder, Setting
from detection.measures.meaning import MeaningMeasure


def meaning_measure(target="en", source=JAPANESE, encoder=None, **parts):
    installed = encoder and InstalledEncoder(encoder.signature, lambda: encoder)
    return MeaningMeasure(Setting(source=source, target=target, encoder=installed, **parts))
