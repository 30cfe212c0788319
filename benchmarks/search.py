"""The default search against the paper's exhaustive one, in one run, by the paper's measure.

    E=../shared/data/eval; python -m benchmarks.search $E/ntt-sample.txt $E/business.tsv $E/general.tsv --home HOME

It stores translations in a database, as `orikaeshi analyze --no-cache` does.
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import scratch_site
from benchmarks.sentences import sample_trees
from detection.analysis import Analysis
from detection.inquiry import Unit
from detection.search.strategy import ExhaustiveSearch, Strategy
from detection.syntax.tree import Tree
from translation.engines.base import Engine
from translation.engines.store import MemoryStore, Store
from translation.engines.translator import Translator

NOUNS = ["資料", "会議", "学校", "時間", "部屋", "問題"]


class Timed:
    def __init__(self, engine: Engine) -> None:
        self.signature = engine.signature
        self._engine = engine
        self.seconds = 0.0

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        start = time.perf_counter()
        translations = self._engine.translate(texts, source, target)
        self.seconds += time.perf_counter() - start
        return translations


def run(engine: Engine, store: Store, texts: Sequence[str], strategy: Strategy | None = None) -> list[Analysis]:
    from revision.checks.detectors import build_detector

    detector = build_detector(Translator(engine, store=store), measure="paper", strategy=strategy)
    return list(detector.analyze([Unit(text) for text in texts]))


def edited(tree: Tree, choose: random.Random) -> str:
    """Return the sentence with one noun, or failing that one word, of one bunsetsu replaced."""
    words = [word for phrase in tree.phrases for word in phrase.words]
    word = choose.choice([word for word in words if word.lexeme.pos == "名詞"] or words)
    noun = choose.choice([noun for noun in NOUNS if noun != word.lexeme.base])
    return tree.text[: word.start] + noun + tree.text[word.end :]


def segments(analyses: Sequence[Analysis]) -> int:
    return sum(analysis["engine_segments"] for analysis in analyses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--engine", default="")
    parser.add_argument("--sentences", type=int, default=25, help="of each file")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    from revision.engines import catalog, loading
    from revision.engines.store import DatabaseStore

    engine = Timed(loading.load(catalog.find_or_open(options.engine), MemoryStore()))
    trees = [
        tree for file in options.files for tree in sample_trees(file, options.sentences, range(100, 2001), options.seed)
    ]
    texts = [tree.text for tree in trees]
    run(engine, MemoryStore(), ["これで準備ができます。"])

    store = DatabaseStore(use_earlier=False)
    engine.seconds, start = 0.0, time.perf_counter()
    default = run(engine, store, texts)
    seconds = time.perf_counter() - start
    outside = 1 - engine.seconds / seconds
    choose = random.Random(options.seed)
    again = run(engine, store, [edited(tree, choose) for tree in trees])
    start = time.perf_counter()
    exhaustive = run(engine, DatabaseStore(use_earlier=False), texts, ExhaustiveSearch())
    exhaustive_seconds = time.perf_counter() - start

    kept = sum(each["cover_score"] for each in default) / sum(each["cover_score"] for each in exhaustive)
    same = sum(one["flagged"] == other["flagged"] for one, other in zip(default, exhaustive, strict=True))
    subtrees = sum(tree.count_subtrees() for tree in trees) / len(trees)
    print(f"{len(trees)} sentences, with {subtrees:.0f} subtrees on average")
    print(f"Fewer engine segments than exhaustive: {segments(exhaustive) / segments(default):.1f}x")
    print(f"Faster than exhaustive: {exhaustive_seconds / seconds:.1f}x")
    print(f"Cover score kept: {kept:.1%}")
    print(f"Same underlines: {same / len(trees):.0%}")
    print(f"Time outside the engine: {outside:.0%}")
    print(f"Segments after a one-bunsetsu edit, of the first check's: {segments(again) / segments(default):.0%}")


if __name__ == "__main__":
    main()
