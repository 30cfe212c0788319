"""Which of the optional models and dictionaries are installed. Nothing here loads one."""

from django.conf import settings

from detection.languages import Language, language_for
from detection.lexicon.classes import BUNRUI_INDEX, ENGLISH_INDEX, WORDNET_INDEX
from revision.engines.encoders import encoder_folder

MEASURES = ["meaning", "paper"]  # the default first


def language(tag: str) -> Language:
    return language_for(tag, settings.ORIKAESHI_LEXICON)


def missing_signals(source: str = "ja") -> list[str]:
    """By the names that `install` takes."""
    thesauri = {"ja": ("wordnet", [WORDNET_INDEX, BUNRUI_INDEX]), "en": ("english", [ENGLISH_INDEX])}
    name, indexes = thesauri.get(language(source).tag, ("", []))
    lacks_thesaurus = name and not any((settings.ORIKAESHI_LEXICON / index).exists() for index in indexes)
    return [name] * bool(lacks_thesaurus) + ["meaning"] * (not encoder_folder().is_dir())
