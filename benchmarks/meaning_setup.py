"""The models and dictionaries that fitting and measuring the meaning measure both need."""

import argparse
from pathlib import Path
from typing import NamedTuple

from detection.lexicon.classes import WORDNET_INDEX, WordClasses
from detection.lexicon.index import ClassIndex
from detection.lexicon.sudachi import SynonymGroups
from detection.measures.meaning.judge import Judge
from translation.encoder import Encoder
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator

THRESHOLD = 0.5  # the default


class Setup(NamedTuple):
    translator: Translator
    encoder: Encoder
    judge: Judge
    classes: dict[bool, WordClasses]  # with and without the WordNet


def add_setup_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--home", type=Path, required=True, help="a data folder with `meaning` and `wordnet` installed")
    parser.add_argument("--engine", type=Path, default=BUILTIN_FOLDER, help="the engine that translates")
    parser.add_argument("--judge", type=Path, default=BUILTIN_FOLDER, help="the engine that does forced decoding")
    parser.add_argument("--threads", type=int, default=2)


def set_up(options: argparse.Namespace) -> Setup:
    groups = SynonymGroups()
    return Setup(
        Translator(CTranslateEngine(options.engine, options.threads)),
        Encoder(options.home / "encoder" / "runtime", options.threads),
        Judge(options.judge / "en-ja", options.threads),
        {
            True: WordClasses([ClassIndex(options.home / "lexicon" / WORDNET_INDEX), groups]),
            False: WordClasses([groups]),
        },
    )
