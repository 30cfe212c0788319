"""Repeat the experiment of Du, Roturier and Way (2010) on LibreOffice's help, and print its Tables 1 to 4.

    OMP_NUM_THREADS=1 python -m benchmarks.markup_experiment /usr/share/libreoffice/help ENCODER WORK

The help is Debian's libreoffice-help-en-us and -fr, with -ja and -de to tell which paragraphs projection was fitted on.
ENCODER is `encoder` in the data folder. WORK gets the TMX files, engines and translations. Run it again to resume.
"""

import argparse
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.markup_corpus import LANGUAGES, Split, as_ut, save_tmx, split_help
from benchmarks.markup_tables import lengths, results
from translation.encoder import Encoder
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.markup.fragments import parse
from translation.markup.methods import METHODS, MarkupTranslator, NoProtection
from translation.metrics.evaluation import evaluate
from translation.metrics.results import Evaluation
from translation.training.recipe import Corpus, Recipe, Settings, Shape
from translation.training.run import Job, train

DIRECTIONS = (LANGUAGES[::-1], LANGUAGES)
# `transform` and `project` both want an engine that has never seen a tag.
ENGINES = {"transform": "plain", "complete": "complete", "partial": "partial", "project": "plain"}
SHAPE = Shape(encoder_layers=4, feed_forward=768, source_pieces=6000, target_pieces=5000)
STEPS = 1400
NAMES = {"en": "English", "fr": "French"}
PREFACE = (
    "The paper used phrase-based Moses on Symantec's private memories. These are small neural engines trained on "
    "LibreOffice's help, so only the order of the methods can be compared with its tables, not the scores. "
    "Method 4 is ours. Scores are case-sensitive and with markup, a lower TER is better, and each p is against "
    "Method 4. Errors are shares of the segments with tags: type 1 is misplaced (an estimate), type 2 badly "
    "formed or lost."
)


def train_all(work: Path, encoder: Path, steps: int) -> None:
    corpus = Corpus(
        "LibreOffice's help", str(work / "training.tmx"), credit="Its authors and localisers", licence="MPL-2.0"
    )
    for source, target in DIRECTIONS:
        for engine, method in {engine: method for method, engine in ENGINES.items()}.items():
            settings = Settings(
                steps=steps,
                markup=method,
                frozen_layers=2,
                max_pieces=160,
                batch_rows=6,
                batches_per_step=1,
                masked=0.04,
                joined=0.02,
                second_try=False,
            )
            job = Job(Recipe((corpus,), SHAPE, settings), source, target, work / engine, encoder)
            if not (job.folder / "README.md").exists():
                started = time.process_time()
                train(job, _notify)
                _notify(f"{job.folder}: {(time.process_time() - started) / 60:.1f} CPU-minutes")


def scored(
    pairs: Sequence[Sequence[str]], source: str, target: str, work: Path, encoder: Encoder, name: str
) -> Evaluation:
    """Translate the pairs by each method, and score them.

    `pairs` are English and French fragments. The translations are kept in `work`, to be read.
    """
    sources, references = ([pair[LANGUAGES.index(language)] for pair in pairs] for language in (source, target))
    systems = {}
    for method in METHODS:
        # Tokenised text gets no masks and no second try, so for a fair comparison neither does plain text.
        engine = Translator(CTranslateEngine(work / ENGINES[method], 1), NoProtection())
        translator = MarkupTranslator(engine, source, target, encoder)
        systems[method] = [each.xml for each in translator.translate(list(map(parse, sources)), method)]
        (work / f"{name}.{source}-{target}.{method}.txt").write_text("\n".join(systems[method]) + "\n", "utf-8")
    return evaluate(sources, references, systems, target, cased_ter=True)


def report(split: Split, work: Path, encoder: Encoder) -> Iterator[str]:
    yield PREFACE
    yield split.overlap
    test = [[side.xml for side in pair] for pair in split.test]
    for number, (source, target) in enumerate(DIRECTIONS, 1):
        yield f"Table {number}: {NAMES[source]} to {NAMES[target]}"
        yield results({"": scored(test, source, target, work, encoder, "test")})
    yield "Table 3: the training text"
    yield lengths(
        {NAMES[language]: [pair[side].xml for pair in split.training] for side, language in enumerate(LANGUAGES)}
    )
    yield "Table 4: the same test segments with <ut> for <ph>, a tag that no engine saw in training"
    unseen = [list(map(as_ut, pair)) for pair in test]
    yield results({"-".join(pair): scored(unseen, *pair, work, encoder, "ut") for pair in DIRECTIONS})


def _notify(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("help_folder", "encoder", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--steps", type=int, default=STEPS, help="for each model (default: %(default)s)")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    split = split_help(options.help_folder)
    save_tmx(split.training, options.work / "training.tmx")
    save_tmx(split.test, options.work / "test.tmx")
    train_all(options.work, options.encoder, options.steps)
    for block in report(split, options.work, Encoder(options.encoder / "runtime", 1)):
        print(block, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
