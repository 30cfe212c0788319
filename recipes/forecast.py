"""Fit the forecast that orders the default search, on sentences whose every subtree has been translated.

    P=../shared/data/parallel
    python -m recipes.forecast $P/{written,cocoa_mt,ami_meetings,jec_basic,dolly_ja,plurality}.tsv.xz

It goes on from the forecast that is there, since every sentence costs hundreds of round trips. Word classes come from
`--lexicon`, the `lexicon` folder of a data folder.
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
from detection.search.forecast import LEVELS, WEIGHTS_FILE, Forecast, fitted_forecast
from detection.syntax.tree import Subtree, Tree
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator

Table = dict[Subtree, RoundTrip]

STEPS, BATCH, RATE, DECAY = 400, 1024, 0.003, 0.1


class Rehearsal(BudgetedSearch):
    """Replays the search on known tables, noting what it saw of each candidate and how that one really scored."""

    def __init__(self, forecast: Forecast) -> None:
        super().__init__(forecast)
        self._table: Table = {}
        self.features: list[Floats] = []
        self.scores: list[float] = []

    def choose(self, pool: Sequence[Subtree], evidence: Evidence, count: int) -> list[Subtree]:
        self.features.append(evidence.features)
        self.scores += [self._table[subtree].score for subtree in pool]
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


def fit(tables: Sequence[Table], start: Forecast) -> Forecast:
    """Learn from the search's own choices, since those are what it will meet."""
    rehearsal = Rehearsal(start)
    for table in tables:
        rehearsal.replay(table)
    levels = np.abs(np.array(rehearsal.scores)[:, None] - LEVELS).argmin(1)
    return descend(np.concatenate(rehearsal.features), np.eye(len(LEVELS), dtype=np.float32)[levels], start)


def descend(features: Floats, truth: Floats, start: Forecast) -> Forecast:
    """Lower the cross-entropy by Adam, on standardised features, without straying far from the start."""
    random = np.random.default_rng(0)
    mean, spread = features.mean(0), features.std(0) + 1e-3
    origins = [start.hidden * spread[:, None], start.hidden_bias + mean @ start.hidden, start.output, start.output_bias]
    layers = [origin.copy() for origin in origins]
    momenta, energies = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    network = Forecast(*layers)
    for step in range(STEPS):
        batch = random.integers(len(features), size=BATCH)
        inputs = (features[batch] - mean) / spread
        active = network.activations(inputs)
        error = (network.chances(inputs) - truth[batch]) / BATCH
        inner = error @ network.output.T * (1 - active**2)
        slopes = [inputs.T @ inner, inner.sum(0), active.T @ error, error.sum(0)]
        for layer, origin, slope, momentum, energy in zip(layers, origins, slopes, momenta, energies, strict=True):
            slope += DECAY * (layer - origin)
            momentum += 0.1 * (slope - momentum)
            energy += 0.01 * (slope**2 - energy)
            layer -= RATE * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-8)
    return Forecast(layers[0] / spread[:, None], layers[1] - (mean / spread) @ layers[0], *layers[2:])


def save(forecast: Forecast) -> None:
    WEIGHTS_FILE.write_text(json.dumps([layer.astype(float).round(4).tolist() for layer in astuple(forecast)]) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--engine", type=Path, default=BUILTIN_FOLDER)
    parser.add_argument("--lexicon", type=Path, default=Path("~/.orikaeshi/lexicon").expanduser())
    parser.add_argument("--sentences", type=int, default=6, help="of each corpus")
    options = parser.parse_args()
    translator = Translator(engine_in(options.engine))
    measure = PaperMeasure(Setting(WordClasses.in_folder(options.lexicon), translator.protector))
    tables = []
    for corpus in options.corpora:
        trees = sample_trees(corpus, options.sentences, range(80, 400), seed=0)
        tables += [tabulate(tree, translator, measure) for tree in trees]
        print(f"{corpus.name}: {sum(map(len, tables)):,} subtrees so far", flush=True)
    save(fit(tables, fitted_forecast()))


if __name__ == "__main__":
    main()
