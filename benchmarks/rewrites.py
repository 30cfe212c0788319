"""How often rewrites are offered, whether they improve the translation, and how long they take.

    E=../shared/data/eval; H=~/.orikaeshi
    python -m benchmarks.rewrites $E/ntt-sample.txt $E/business.tsv --lexicon $H/lexicon --encoder $H/encoder/runtime

A table with a `reference` column also gives the change in chrF from taking the top suggestion. The table that
`--to-label` writes has no scores, and its two translations are in random order, so that it can be labelled blind.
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
from detection.analysis import Analysis
from detection.detector import Detector
from detection.inquiry import Unit
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.measures.base import Setting
from detection.measures.meaning import MeaningMeasure
from detection.rewrites.original import Original
from detection.rewrites.proposer import Proposer
from detection.rewrites.rewriter import Rewriter
from detection.rewrites.screen import screen_for
from detection.rewrites.suggestion import Suggestion
from detection.syntax.japanese import parse
from detection.verdicts import UNDERLINED
from translation.encoder import Encoder
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator
from translation.formats.tables import read_table
from translation.text.protected import Protector
from translation.text.spans import Span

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


def revise(detector: Detector, rewriter: Rewriter, texts: Sequence[str], *, every: bool = False) -> list[Outcome]:
    """Revise one sentence at a time, as a writer would wait for it. Unless `every`, skip those that pass."""
    outcomes = []
    for analysis in detector.analyze([Unit(text) for text in texts]):
        start = time.process_time()
        suggestions = rewriter.suggest([analysis])[0] if every or analysis["verdict"] in UNDERLINED else []
        outcomes.append(Outcome(analysis, suggestions, time.process_time() - start))
    return outcomes


def report_coverage(name: str, outcomes: Sequence[Outcome]) -> None:
    flagged = [outcome for outcome in outcomes if outcome.analysis["verdict"] in UNDERLINED]
    tops = [outcome.suggestions[0] for outcome in flagged if outcome.suggestions]
    print(f"{name}: {len(flagged)} of {len(outcomes)} sentences do not pass")
    if flagged:
        passing = sum(top["verdict"] == "passed" for top in tops)
        seconds = sorted(outcome.seconds for outcome in flagged)
        print(f"  With a suggestion: {len(tops) / len(flagged):.0%}; that passes: {passing / len(flagged):.0%}")
        print(f"  CPU seconds: median {statistics.median(seconds):.2f}; 90% in {seconds[len(seconds) * 9 // 10]:.2f}")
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
        original = Original(analysis, parse([text], Protector())[0], Protector(), Span(0, len(text)))
        proposed = {edit.applied_to(text): edit for edit in proposer.propose([original])[original]}
        print(f"{analysis['text']} (the paper: {PAPER[analysis['text']]})")
        print(f"     {analysis['score']:.2f} {analysis['translation']} [{analysis['verdict']}]")
        for rank, each in enumerate(suggestions, start=1):
            print(f"  {rank}. {each['score']:.2f} {each['text']} {each['translation']} [{each['origin']}]")
            proposed.pop(each["text"], None)
        for rewrite, edit in proposed.items():
            if edit.origin != "comma" and edit.choice is None:
                print(f"     proposed, not offered: {rewrite} [{edit.origin}]")


def write_for_labelling(path: Path, outcomes: Sequence[Outcome], seed: int) -> None:
    """Write 100 random top suggestions. Beside them, a `.key` file says which translation is the rewrite's."""
    chance = random.Random(seed)
    tops = [(each.analysis, each.suggestions[0]) for each in outcomes if each.suggestions]
    rows, key = [["source", "suggestion", "translation a", "translation b"]], []
    for analysis, top in chance.sample(tops, min(100, len(tops))):
        translations = chance.sample([analysis["translation"], top["translation"]], 2)
        rows.append([analysis["text"], top["text"], *translations])
        key.append("ab"[translations.index(top["translation"])])
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, "excel-tab").writerows(rows)
    path.with_suffix(".key").write_text("\n".join(key), encoding="utf-8")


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

    translator = Translator(engine_in(options.engine, options.threads))
    classes = WordClasses.in_folder(options.lexicon)
    encoder = Encoder(options.encoder, options.threads) if options.encoder else None
    measure = MeaningMeasure(Setting(classes, translator.protector, threads=options.threads))
    detector = Detector(translator, measure, threshold=0.5)
    screen = screen_for("ja", "en", translator.protector, options.threads)
    dictionary = Dictionary(options.lexicon)
    rewriter = Rewriter(detector, translator, dictionary, classes, encoder, screen=screen)
    proposer = Proposer(dictionary, classes, is_english=True, accepted=(), ask_chat=None)

    report_paper(revise(detector, rewriter, list(PAPER), every=True), proposer)
    everything = []
    for file in options.files:
        texts = sorted(set(read_sentences(file)))
        # The rules were tuned on the end of this order, with the seed 0.
        random.Random(options.seed).shuffle(texts)
        outcomes = revise(detector, rewriter, texts[: options.sentences])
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
