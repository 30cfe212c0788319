"""Assembling a detector or a rewriter from what is installed. A detector loads its models only when it is used."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.conf import settings

from detection.detector import Detector
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.measures.base import InstalledEncoder, Setting
from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import MEASURES
from detection.rewrites.rewriter import Rewriter
from detection.rewrites.screen import screen_for
from detection.search.strategy import Strategy
from detection.signature import Signature
from revision.checks import resources
from revision.checks.setup import Setup
from revision.engines import catalog
from revision.engines.encoders import encoder_folder, installed_encoder
from revision.engines.loading import load, load_judge
from revision.engines.model_cache import current
from revision.engines.models import Scope
from revision.jobs import pacing
from translation.encoder.files import SIGNATURE_FILE
from translation.engines.store import MemoryStore, Store
from translation.engines.translator import Translator


def translator_for(setup: Setup, store: Store, scope: Scope | None) -> Translator:
    choice = catalog.find(setup.engine)
    choice.require_allowed(scope)
    if MEASURES[setup.measure].asks_chat:
        catalog.require_judging_chat(scope)
    return Translator(load(choice, store), setup.protector, store, home=setup.source)


def detector_for(setup: Setup, translator: Translator, message: str = "") -> Detector:
    return build_detector(
        translator,
        source=setup.source,
        target=setup.target,
        measure=setup.measure,
        threshold=setup.threshold,
        message=message,
    )


def signature_for(setup: Setup) -> Signature:
    """Return the signature that a result would have if it were computed now. This loads no model."""
    return detector_for(setup, translator_for(setup, MemoryStore(), None)).signature


def build_detector(
    translator: Translator,
    *,
    source: str = "ja",
    target: str = "en",
    measure: str = DEFAULT_MEASURE,
    threshold: float = settings.ORIKAESHI_THRESHOLD,
    strategy: Strategy | None = None,
    message: str = "",
) -> Detector:
    language = resources.language(source)
    setting = Setting(
        _word_classes(source), translator.protector, language, target, _encoder(), settings.ORIKAESHI_THREADS
    )
    if MEASURES[measure].asks_chat:
        setting = with_chat(setting, translator.store, message)
    chosen = MEASURES[measure](setting)
    return Detector(
        translator, chosen, threshold=threshold, target=target, source=language, strategy=strategy, slicer=pacing.slices
    )


def with_chat(setting: Setting, store: Store, message: str, scope: Scope | None = None) -> Setting:
    return replace(setting, chat=load_judge(catalog.require_judging_chat(scope), store), message=message)


def build_rewriter(
    detector: Detector,
    translator: Translator,
    *,
    target: str = "en",
    accepted: Sequence[tuple[str, str]] = (),
    ask_chat: Callable[[str, str], str] | None = None,
) -> Rewriter:
    dictionary = current(Dictionary, settings.ORIKAESHI_LEXICON)
    screen = screen_for(detector.source.tag, target, translator.protector, settings.ORIKAESHI_THREADS)
    return Rewriter(
        detector,
        translator,
        dictionary,
        _word_classes(detector.source.tag),
        installed_encoder(),
        target=target,
        # With the paper's measure, rewrites are ranked by the C-measure alone, as the paper ranks them.
        screen=None if MEASURES[detector.signature.measure].score_is_c_measure else screen,
        accepted=accepted,
        ask_chat=ask_chat,
    )


def _word_classes(source: str) -> WordClasses:
    return current(WordClasses.in_folder, settings.ORIKAESHI_LEXICON, source)


def _encoder() -> InstalledEncoder | None:
    signature = encoder_folder() / SIGNATURE_FILE
    return InstalledEncoder(signature.read_text(), installed_encoder) if signature.is_file() else None
