"""Assembling a detector or a rewriter from what is installed. Only workers and commands do this."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from django.conf import settings

from detection.detector import Detector
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.measures.base import Measure
from detection.measures.meaning import MeaningMeasure
from detection.measures.paper import PaperMeasure
from detection.rewrites.rewriter import Rewriter
from detection.search.strategy import Strategy
from revision.checks import resources
from revision.checks.setup import Setup
from revision.engines import catalog
from revision.engines.encoders import encoder_folder
from revision.engines.loading import load
from revision.engines.models import Scope
from translation.encoder import Encoder
from translation.engines.store import Store
from translation.engines.translator import Translator

Loaded = TypeVar("Loaded")


def translator_for(setup: Setup, store: Store, scope: Scope | None) -> Translator:
    choice = catalog.find(setup.engine)
    choice.require_allowed(scope)
    return Translator(load(choice, store), setup.protector, store)


def detector_for(setup: Setup, translator: Translator) -> Detector:
    return build_detector(
        translator, source=setup.source, target=setup.target, measure=setup.measure, threshold=setup.threshold
    )


def build_detector(
    translator: Translator,
    *,
    source: str = "ja",
    target: str = "en",
    measure: str = resources.MEASURES[0],
    threshold: float = settings.ORIKAESHI_THRESHOLD,
    strategy: Strategy | None = None,
) -> Detector:
    language, classes = resources.language(source), _word_classes(source)
    chosen: Measure
    if measure == "paper":
        chosen = PaperMeasure(classes, translator.protector, language)
    else:
        chosen = MeaningMeasure(
            classes,
            translator.protector,
            installed_encoder(),
            target,
            source=language,
            threads=settings.ORIKAESHI_THREADS,
        )
    return Detector(translator, chosen, threshold=threshold, target=target, source=language, strategy=strategy)


def build_rewriter(
    detector: Detector,
    translator: Translator,
    *,
    target: str = "en",
    accepted: Sequence[tuple[str, str]] = (),
    ask_chat: Callable[[str, str], str] | None = None,
) -> Rewriter:
    dictionary = _current(Dictionary, settings.ORIKAESHI_LEXICON)
    return Rewriter(
        detector,
        translator,
        dictionary,
        _word_classes(detector.source.tag),
        installed_encoder(),
        target=target,
        accepted=accepted,
        ask_chat=ask_chat,
    )


def _word_classes(source: str) -> WordClasses:
    return _current(WordClasses.in_folder, settings.ORIKAESHI_LEXICON, source)


def installed_encoder() -> Encoder | None:
    folder = encoder_folder()
    return _current(_open_encoder, folder) if folder.is_dir() else None


def _open_encoder(folder: Path) -> Encoder:
    return Encoder(folder, settings.ORIKAESHI_THREADS)


def _current(open_folder: Callable[..., Loaded], folder: Path, *arguments: str) -> Loaded:
    """Opened once, but what is installed while the server runs is used from the next check on."""
    versions = tuple(
        file.stat().st_mtime_ns for pattern in ("*.sqlite3", "*.bin") for file in sorted(folder.glob(pattern))
    )
    return _opened(open_folder, folder, arguments, versions)  # type: ignore[return-value]


@lru_cache(maxsize=8)
def _opened(
    open_folder: Callable[..., object], folder: Path, arguments: tuple[str, ...], versions: tuple[int, ...]
) -> object:
    return open_folder(folder, *arguments)
