"""Fit the forecast that orders the default search, on sentences whose every subtree has been translated.

    P=../shared/data/parallel
    python -m benchmarks.fit_search --engine translation/engines/builtin --engine ../shared/engine \\
        $P/{kyoto_wiki,cocoa_mt,debian_handbook,django_docs,tatoeba}.tsv.xz recipes/builtin/workplace

Word classes come from `--lexicon`, the `lexicon` folder of a data folder.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np

from benchmarks.sentences import sample_trees
from detection.lexicon.classes import WordClasses
from detection.measures.base import RoundTrip, Setting
from detection.measures.paper import PaperMeasure
from detection.search.budgeted import BudgetedSearch
from detection.search.evidence import Evidence, Floats
from detection.search.forecast import LEVELS, WEIGHTS_FILE, Forecast
from detection.syntax.tree import Subtree, Tree
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator

Table = dict[Subtree, RoundTrip]

HIDDEN, STEPS, BATCH, RATE, DECAY = 32, 2500, 1024, 0.01, 3e-4


class Rehearsal(BudgetedSearch):
    """Replays the search on known tables, noting what it saw of each candidate and how that one really scored."""

    def __init__(self, forecast: Forecast | None, random: np.random.Generator) -> None:
        self._is_blind = forecast is None
        self._random = random
        self._table: Table = {}
        self.features: list[Floats] = []
        self.scores: list[float] = []
        if forecast:
            super().__init__(forecast)

    def choose(self, pool: Sequence[Subtree], evidence: Evidence, count: int) -> list[Subtree]:
        self.features.append(evidence.features)
        self.scores += [self._table[subtree].score for subtree in pool]
        if self._is_blind:
            return [pool[index] for index in self._random.permutation(len(pool))[:count]]
        return super().choose(pool, evidence, count)

    def replay(self, table: Table) -> Table:
        self._table = table
        tree = next(iter(table.values())).tree
        trips, rounds = {tree.whole: table[tree.whole]}, 0
        while wanted := self.next_subtrees(tree, trips, rounds):
            trips |= {subtree: table[subtree] for subtree in wanted}
            rounds += 1
        return trips


def tabulate(tree: Tree, translator: Translator, measure: PaperMeasure) -> Table:
    subtrees = tree.subtrees()
    texts = list(map(tree.text_of, subtrees))
    there = [translation.text for translation in translator.translate(texts, "ja", "en")]
    back = [translation.text for translation in translator.translate(there, "en", "ja")]
    trips = [RoundTrip(tree, *row) for row in zip(subtrees, texts, there, back, strict=True)]
    measure.bound(trips)
    return dict(zip(subtrees, trips, strict=True))


def fit(tables: Sequence[Table]) -> Forecast:
    """First on a blind search's choices, then on its own, since those are what it will meet."""
    random = np.random.default_rng(0)
    forecast = None
    for _ in range(3):
        rehearsal = Rehearsal(forecast, random)
        for table in tables:
            rehearsal.replay(table)
        levels = np.abs(np.array(rehearsal.scores)[:, None] - LEVELS).argmin(1)
        forecast = descend(np.concatenate(rehearsal.features), np.eye(len(LEVELS), dtype=np.float32)[levels], random)
    assert forecast is not None
    return forecast


def descend(features: Floats, truth: Floats, random: np.random.Generator) -> Forecast:
    """Cross-entropy, by Adam."""
    mean, spread = features.mean(0), features.std(0) + 1e-3
    shapes = [(features.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, len(LEVELS)), (len(LEVELS),)]
    layers = [random.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
    momenta, energies = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    network = Forecast(*layers)
    for step in range(STEPS):
        batch = random.integers(len(features), size=BATCH)
        inputs = (features[batch] - mean) / spread
        active = network.activations(inputs)
        error = (network.chances(inputs) - truth[batch]) / BATCH
        inner = error @ network.output.T * (1 - active**2)
        slopes = [inputs.T @ inner, inner.sum(0), active.T @ error, error.sum(0)]
        for layer, slope, momentum, energy in zip(layers, slopes, momenta, energies, strict=True):
            slope += DECAY * layer * (layer.ndim == 2)
            momentum += 0.1 * (slope - momentum)
            energy += 0.01 * (slope**2 - energy)
            layer -= RATE * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-8)
    return Forecast(layers[0] / spread[:, None], layers[1] - (mean / spread) @ layers[0], *layers[2:])


def save(forecast: Forecast) -> None:
    WEIGHTS_FILE.write_text(json.dumps([layer.astype(float).round(4).tolist() for layer in astuple(forecast)]) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--engine", action="append", type=Path, required=True)
    parser.add_argument("--lexicon", type=Path, default=Path("~/.orikaeshi/lexicon").expanduser())
    parser.add_argument("--sentences", type=int, default=16, help="of each corpus, for each engine")
    options = parser.parse_args()
    tables = []
    for seed, folder in enumerate(options.engine):
        translator = Translator(CTranslateEngine(folder))
        measure = PaperMeasure(Setting(WordClasses.in_folder(options.lexicon), translator.protector))
        for corpus in options.corpora:
            trees = sample_trees(corpus, options.sentences, range(80, 600), seed)
            tables += [tabulate(tree, translator, measure) for tree in trees]
            print(f"{folder.name}, {corpus.name}: {sum(map(len, tables)):,} subtrees so far", flush=True)
    save(fit(tables))


if __name__ == "__main__":
    main()
