"""How the meaning measure does when the source is not Japanese, and with `--fit`, its weights for such sources.

    python -m benchmarks.other_sources ../shared/data/eval/business.tsv --home HOME

HOME is a data folder with the meaning model and English installed. The table's `reference` is taken as an English
source, and its Japanese `source` as a good translation. One sample of rows sets the last bias, and another is measured.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import compress, pairwise
from pathlib import Path

import numpy as np

from benchmarks.engine import print_row
from benchmarks.fit_meaning import CASES, GOOD_FLAGGED, Observed, calibrate, fit
from benchmarks.meaning_examples import BAD_COSINE, BAD_OVERLAP, GOOD_COSINE, GOOD_OVERLAP
from benchmarks.meaning_setup import THRESHOLD, add_setup_options
from benchmarks.parallel_text import Pair, read_pairs
from benchmarks.synthetic_errors import Example, Spoiler, sound
from detection.lexicon.classes import WordClasses
from detection.measures.meaning import signals
from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.judge import Judge
from detection.measures.meaning.weights import OTHER_WEIGHTS_FILE, Sources, Weights, fitted_weights, summary
from translation.encoder import Encoder
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.formats.tables import read_table

# The source and the target. A language given as `und` is treated as one of which nothing is known.
DIRECTIONS = [("en", "ja"), ("en", "und"), ("und", "ja")]
GOOD = "Good"
STRICTER = 0.7
# So many good translations come back badly that, at the usual share, an unrelated back translation would pass.
GOOD_FLAGGED_BY_RETURN = 0.3
# The first pairs of each corpus, which the word table has not seen.
TRAINING_PAIRS = {"workplace": 700, "cocoa_mt": 250, "tufs": 100, "jec_basic": 100, "tatoeba": 150}
# Edits of the English that leave the Japanese a wrong translation of it.
SPOILS = {
    "Number": (r"(?<![\d:])[1-6](?=\d*\b)", "8"),
    "Name": (r"\b(Mr|Ms)\. [A-Z]\w+", r"\1. Moriyama"),
    "Negation lost": (
        r"^(?!.*(?:n't|\bno|\?))(.*?\b(?:am|is|are|was|were|will|should|I'm|I'll|[Ii]t's))(?= )",
        r"\1 not",
    ),
    "Negation gained": (r"^(?!.*\?)(.*?)(?: not\b|(?<!ca|wo)n't\b)", r"\1"),
}


def samples(table: Path, size: int, spoilt: int) -> tuple[list[Example], dict[str, list[Example]]]:
    """The good pairs that set the bias, and by kind, those that are measured."""
    rows = read_table(table.read_bytes(), table.name, ["source", "reference"])
    pairs = list({row["reference"]: row["source"] for row in rows}.items())
    random.Random(0).shuffle(pairs)
    fitting, rest = pairs[:size], pairs[size:]
    kinds = {GOOD: [Example(*pair, is_bad=False) for pair in rest[:size]]}
    others = list(pairwise(rest[: spoilt + 1]))
    kinds["Mismatched"] = [Example(english, japanese, True) for (english, _), (_, japanese) in others]
    kinds["Sentence dropped"] = [
        Example(f"{english} {more}", japanese, True) for (english, japanese), (more, _) in others
    ]
    spoiler = Spoiler([(japanese, english) for english, japanese in rest[:size]], random.Random(0))
    mixed = filter(None, (spoiler.spoil((japanese, english)) for english, japanese in rest[: 2 * spoilt]))
    kinds["Any one fault"] = [Example(each.translation, each.text, is_bad=True) for each in mixed]
    for kind, (pattern, new) in SPOILS.items():
        changed = [(re.sub(pattern, new, old, count=1), japanese) for old, japanese in rest if re.search(pattern, old)]
        kinds[kind] = [Example(*pair, is_bad=True) for pair in changed[:spoilt]]
    return [Example(*pair, is_bad=False) for pair in fitting], kinds


class Observer:
    def __init__(self, options: argparse.Namespace) -> None:
        self._translator = Translator(CTranslateEngine(options.engine, options.threads))
        self._encoder = Encoder(options.home / "encoder" / "runtime", options.threads)
        self._judge = Judge(options.judge / "ja-en", options.threads)
        self._classes = {True: WordClasses.in_folder(options.home / "lexicon", "en"), False: WordClasses()}

    def engine_examples(self, pairs: Sequence[Pair]) -> Iterator[Example]:
        outputs = [each.text for each in self._translator.translate([english for _, english in pairs], "en", "ja")]
        for (reference, english), output in zip(pairs, outputs, strict=True):
            right, made = (
                Comparison(english, japanese, "", "ja", self._translator.protector, "en")
                for japanese in (reference, output)
            )
            ours, theirs = ({token.stem for token in each.translation.content} for each in (right, made))
            overlap = 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)
            wanted, got = self._encoder.sentence_vectors([reference, output])
            if overlap > GOOD_OVERLAP and wanted @ got > GOOD_COSINE:
                yield sound((english, output))
            elif overlap < BAD_OVERLAP and wanted @ got < BAD_COSINE:
                is_lost = (right.links.sum(1) > 0) & (made.links.sum(1) == 0)
                is_added = ~made.links.any(0) & np.array(
                    [token.stem not in ours for token in made.translation.content], bool
                )
                harm = list(compress(made.source.spans, is_lost)), list(compress(made.translation.spans, is_added))
                yield Example(english, output, True, harm)

    def observe(self, examples: Sequence[Example]) -> dict[str, list[Observed]]:
        """By source language."""
        found = defaultdict(list)
        backs = self._translator.translate([example.translation for example in examples], "ja", "en")
        triples = [(*example[:2], back.text) for example, back in zip(examples, backs, strict=True)]
        encodings = self._encoder.encode([text for triple in triples for text in triple])
        for source, target in DIRECTIONS:
            comparisons = [Comparison(*triple, target, self._translator.protector, source) for triple in triples]
            forced = self._judge.force([each for each in comparisons if each.has_table])
            for number, (example, each) in enumerate(zip(examples, comparisons, strict=True)):
                others = {"encoder": signals.from_encoder(each, *encodings[3 * number : 3 * number + 3])}
                if each.has_table:
                    others |= {
                        "table": signals.from_word_table(each),
                        "judge": signals.from_judge(each, forced[number]),
                    }
                back = {key: signals.from_back_translation(each, classes) for key, classes in self._classes.items()}
                found[source].append(Observed(example, each, back, others, {it.code for it in named_findings(each)}))
        return found


def cases() -> Iterator[tuple[str, Sources]]:
    yield from (("en", case) for case in CASES)
    yield from (("und", case) for case in CASES if not case.table and not case.thesaurus)


def training_examples(corpora: Path, observer: Observer) -> list[Example]:
    """Reference pairs, the same pairs spoilt, and an engine's translations that are very near or far from them."""
    chance = random.Random(0)
    found: list[Example] = []
    for name, count in TRAINING_PAIRS.items():
        pairs = read_pairs(corpora, name)[:count]
        spoilt = filter(None, map(Spoiler(pairs, chance).spoil, pairs))
        for japanese, english, is_bad, harm in [*map(sound, pairs), *spoilt]:
            found.append(Example(english, japanese, is_bad, harm and (harm[1], harm[0])))
        found += observer.engine_examples(pairs)
    return found


def write_weights(weights: dict[tuple[str, Sources], Weights], good: dict[str, list[Observed]]) -> None:
    fitted: dict[str, dict[str, object]] = defaultdict(dict)
    for (language, case), each in weights.items():
        calibrate(case, each, good[language], GOOD_FLAGGED if case.table or case.encoder else GOOD_FLAGGED_BY_RETURN)
        fitted[language][case.name] = asdict(each)
    OTHER_WEIGHTS_FILE.write_text(json.dumps(fitted, indent=1) + "\n")
    fitted_weights.cache_clear()


def scores(case: Sources, weights: Weights, observed: Sequence[Observed]) -> list[float]:
    seen = [
        (each.comparison, each.signals(case), each.codes)
        for each in observed
        if each.comparison.has_table == case.table
    ]
    return [weights.score(summary(own, found, weights.risks(own, found)), codes) for own, found, codes in seen]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path, help="a table of Japanese `source` and English `reference`")
    parser.add_argument("--fit", type=Path, metavar="CORPORA", help="first fit the weights to this parallel text")
    parser.add_argument("--threshold-only", action="store_true", help="first set the bias, as after a change of judge")
    parser.add_argument("--good", type=int, default=500, help="pairs in each sample of good ones")
    parser.add_argument("--spoilt", type=int, default=50, help="the most pairs with each kind of fault")
    add_setup_options(parser)
    options = parser.parse_args()
    fitting, kinds = samples(options.table, options.good, options.spoilt)
    observer = Observer(options)
    if options.fit:
        training = observer.observe(training_examples(options.fit, observer))
        write_weights({(tag, case): fit(case, training[tag]) for tag, case in cases()}, observer.observe(fitting))
    elif options.threshold_only:
        write_weights({(tag, case): fitted_weights(case, tag)[0] for tag, case in cases()}, observer.observe(fitting))
    own = list(observer.engine_examples([(each.translation, each.text) for each in kinds[GOOD]]))
    kinds["Engine, near"] = [each for each in own if not each.is_bad]
    kinds["Engine, far"] = [each for each in own if each.is_bad]
    observed = [observer.observe(examples) for examples in kinds.values()]
    print_row(["Source", "Signals", "Threshold", *(f"{kind} ({len(examples)})" for kind, examples in kinds.items())])
    for language, case in cases():
        scored = [scores(case, fitted_weights(case, language)[0], each[language]) for each in observed]
        for threshold in (THRESHOLD, STRICTER) if all(case) else (THRESHOLD,):
            shares = (f"{np.mean(np.less(each, threshold)):.0%}" for each in scored)
            print_row([language, case.name, str(threshold), *shares])


if __name__ == "__main__":
    main()
