"""Where the optional models and dictionaries lie, and which are there. Nothing here loads one."""

from pathlib import Path

from django.conf import settings

from detection.lexicon.classes import BUNRUI_INDEX, WORDNET_INDEX

MEASURES = ["meaning", "paper"]  # the default first


def encoder_source_folder() -> Path:
    """As downloaded, which is how `train` needs it."""
    return settings.ORIKAESHI_HOME / "encoder"


def encoder_folder() -> Path:
    return encoder_source_folder() / "runtime"


def missing_signals() -> list[str]:
    """By the names that `install` takes."""
    has = {
        "wordnet": any((settings.ORIKAESHI_LEXICON / index).exists() for index in (WORDNET_INDEX, BUNRUI_INDEX)),
        "meaning": encoder_folder().is_dir(),
    }
    return [name for name, is_there in has.items() if not is_there]
