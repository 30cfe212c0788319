"""Which of the optional models and dictionaries are installed. Nothing here loads one."""

from collections.abc import Container
from typing import get_args

from django.conf import settings

from detection.languages import Language, language_for
from detection.lexicon.classes import BUNRUI_INDEX, ENGLISH_INDEX, WORDNET_INDEX
from detection.measures.base import Need
from revision.engines.encoders import encoder_folder


def language(tag: str) -> Language:
    return language_for(tag, settings.ORIKAESHI_LEXICON)


def missing_signals(source: str = "ja", needs: Container[Need] = get_args(Need)) -> list[str]:
    """Return those of the needed parts that are not installed, by the names that `install` takes."""
    thesauri = {"ja": ("wordnet", [WORDNET_INDEX, BUNRUI_INDEX]), "en": ("english", [ENGLISH_INDEX])}
    name, indexes = thesauri.get(language(source).tag, ("", []))
    lacks_thesaurus = name and not any((settings.ORIKAESHI_LEXICON / index).exists() for index in indexes)
    lacks_encoder = "encoder" in needs and not encoder_folder().is_dir()
    return [name] * bool(lacks_thesaurus and "thesaurus" in needs) + ["meaning"] * lacks_encoder
