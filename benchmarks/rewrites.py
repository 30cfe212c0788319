"""How often rewrites are offered, whether they improve the translation, and how long they take.

    E=../shared/data/eval; H=~/.orikaeshi
    python -m benchmarks.rewrites $E/ntt-sample.txt $E/business.tsv --lexicon $H/lexicon --encoder $H/encoder/runtime

A table with a `reference` column also gives the change in chrF from taking the top suggestion.
"""

import argparse
import csv
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sacrebleu.metrics.chrf import CHRF

from benchmarks.sentences import read_sentences
from detection.analysis import Analysis, Underline
from detection.detector import Detector
from detection.inquiry import Unit
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.measures.base import Setting
from detection.measures.meaning import MeaningMeasure
from detection.rewrites.passage import Passage
from detection.rewrites.proposer import Proposer
from detection.rewrites.rewriter import Rewriter
from detection.rewrites.suggestion import Suggestion
from detection.syntax.japanese import parse
from translation.encoder import Encoder
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator
from translation.formats.tables import read_table
from translation.text.protected import Protector

# Tables 1, 3 and 4 of Uchimoto et al. (2006): the sentence, and the authors' own revision of it.
PAPER = {
    "私は最中を食べた。": "私はモナカを食べた。",
    "大抵の人が帽子をかぶっていた。": "ほとんどの人々が帽子をかぶっていた。",
    "彼は飛んでいる鳥を撃ち落とした。": "彼は飛行中の鳥を撃ち落とした。",
    "船が暗礁に乗り上げる。": "船が座礁する。",
    "彼は魚を釣りに行った。": "彼は釣りに行った。",
    "彼は手を合わせた。": "彼は合掌した。",
    "両力士は胸を合わせた。": "両力士は組み合った。",
    "彼は仕事に身を入れた。": "彼は仕事に専念した。",
    "魚を釣る。": "魚釣りする。",
    "家には手がない。": "家は人手不足だ。",
    "私は猫の手もかりたい。": "私は非常に忙しくて誰にでも応援してもらいたい。",
    "彼は手のひらをかえした。": "彼は態度をがらりと変えた。",
    "君は手が空いていたら、手伝ってほしい。": "君は手が空いていたら、手伝ってもらいたい。",
    "彼は耳が聞こえない。": "彼は聾者だ。",
    "彼は蜂の巣をつついた。": "彼は蜂の巣をこづいた。",
}


class Outcome(NamedTuple):
    analysis: Analysis
    suggestions: list[Suggestion]
    seconds: float


def revise(detector: Detector, rewriter: Rewriter, texts: Sequence[str]) -> list[Outcome]:
    """Revise one sentence at a time, as a writer would wait for it."""
    outcomes = []
    for analysis in detector.analyze([Unit(text) for text in texts]):
        start = time.perf_counter()
        [suggestions] = rewriter.suggest([analysis])
        outcomes.append(Outcome(analysis, suggestions, time.perf_counter() - start))
    return outcomes


def report_coverage(name: str, outcomes: Sequence[Outcome]) -> None:
    flagged = [outcome for outcome in outcomes if outcome.analysis["flagged"]]
    tops = [outcome.suggestions[0] for outcome in flagged if outcome.suggestions]
    print(f"{name}: {len(flagged)} of {len(outcomes)} sentences flagged")
    if flagged:
        paraphrased = sum(not top["is_choice"] for top in tops)
        seconds = sorted(outcome.seconds for outcome in flagged)
        print(f"  With a suggestion: {len(tops) / len(flagged):.0%}; not a choice: {paraphrased / len(flagged):.0%}")
        print(f"  Seconds: median {statistics.median(seconds):.2f}; 90% within {seconds[len(seconds) * 9 // 10]:.2f}")
        print(f"  Top suggestions by origin: {dict(Counter(top['origin'] for top in tops).most_common())}")


def report_chrf(outcomes: Sequence[Outcome], references: dict[str, str]) -> None:
    def chrf(translation: str, source: str) -> float:
        return CHRF().sentence_score(translation, [references[source]]).score

    changes = [
        chrf(suggestions[0]["translation"], analysis["text"]) - chrf(analysis["translation"], analysis["text"])
        for analysis, suggestions, _ in outcomes
        if suggestions
    ]
    if len(changes) > 1:
        error = statistics.stdev(changes) / len(changes) ** 0.5
        print(f"  chrF with the top suggestion: {statistics.mean(changes):+.1f} (standard error {error:.1f})")
        print(f"  Better: {sum(change > 0 for change in changes)}; worse: {sum(change < 0 for change in changes)}")


def report_paper(outcomes: Sequence[Outcome], proposer: Proposer) -> None:
    """Report on the paper's examples.

    A modern engine gets many of these right, so what a dictionary proposes is listed even if it is not offered.
    """
    for analysis, suggestions, _ in outcomes:
        text = analysis["text"]
        underlined = analysis.copy()
        underlined["flagged"] = [Underline(start=0, end=len(text), reasons=[])]
        passage = Passage(underlined, parse([text], Protector())[0], Protector())
        proposed = {edit.applied_to(text): edit for edit in proposer.propose([passage])[passage]}
        print(f"{analysis['text']} (the paper: {PAPER[analysis['text']]})")
        print(f"     {analysis['score']:.2f} {analysis['translation']} [{analysis['verdict']}]")
        for rank, each in enumerate(suggestions, start=1):
            print(f"  {rank}. {each['score']:.2f} {each['text']} {each['translation']} [{each['origin']}]")
            proposed.pop(each["text"], None)
        for rewrite, edit in proposed.items():
            if edit.origin != "comma" and edit.choice is None:
                print(f"     proposed, not offered: {rewrite} [{edit.origin}]")


def write_for_labelling(path: Path, outcomes: Sequence[Outcome], seed: int) -> None:
    rows = [(each.analysis["text"], top["text"], top["origin"]) for each in outcomes for top in each.suggestions[:1]]
    with path.open("w", encoding="utf-8", newline="") as file:
        sample = random.Random(seed).sample(rows, min(100, len(rows)))
        csv.writer(file, "excel-tab").writerows([("source", "suggestion", "origin"), *sample])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--lexicon", type=Path, required=True, help="the folder of dictionaries")
    parser.add_argument("--encoder", type=Path, help="the meaning model's folder; without it, none is used")
    parser.add_argument("--engine", type=Path, default=BUILTIN_FOLDER)
    parser.add_argument("--threads", type=int, default=0)
    parser.add_argument("--sentences", type=int, default=400, help="of each file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--to-label", type=Path, help="write 100 random top suggestions to this table")
    options = parser.parse_args()

    translator = Translator(CTranslateEngine(options.engine, options.threads))
    classes = WordClasses.in_folder(options.lexicon)
    encoder = Encoder(options.encoder, options.threads) if options.encoder else None
    measure = MeaningMeasure(Setting(classes, translator.protector))
    detector = Detector(translator, measure, threshold=0.5)
    dictionary = Dictionary(options.lexicon)
    rewriter = Rewriter(detector, translator, dictionary, classes, encoder)
    proposer = Proposer(translator, dictionary, classes, is_english=True, accepted=(), ask_chat=None)

    report_paper(revise(detector, rewriter, list(PAPER)), proposer)
    everything = []
    for file in options.files:
        texts = sorted(set(read_sentences(file)))
        outcomes = revise(
            detector, rewriter, random.Random(options.seed).sample(texts, min(options.sentences, len(texts)))
        )
        report_coverage(file.name, outcomes)
        if file.suffix == ".tsv":
            rows = read_table(file.read_bytes(), file.name, ["source"])
            if "reference" in rows[0]:
                report_chrf(outcomes, {row["source"]: row["reference"] for row in rows})
        everything += outcomes
    if options.to_label:
        write_for_labelling(options.to_label, everything, options.seed)


if __name__ == "__main__":
    main()
