"""The model card says what an engine was made from, how, and how well it does."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from translation.engines.base import Engine
from translation.text.scripts import is_spaced
from translation.training.checkpoint import State
from translation.training.corpus import Part
from translation.training.recipe import Settings

_TOKENISED = "It works only with `translate --markup {}`. Its scores below count the tokens of tags too."


def model_card(
    state: State, parts: Sequence[Part], settings: Settings, engine: Engine, source: str, target: str
) -> str:
    progress = state.progress
    used = asdict(state.model.size) | asdict(settings)
    del used["minutes"], used["steps"]
    sections = [
        f"# Translation engine, {source} to {target}",
        f"A CTranslate2 model with 8-bit weights, made by `orikaeshi train` from {state.origin}. "
        f"It trained for {progress.seconds / 60:.0f} minutes: {progress.steps:,} steps and {progress.pieces:,} "
        "target pieces. The weights derive from that model and from the text below, whose licences may ask for "
        "credit or for sharing alike.",
        *([_TOKENISED.format(state.tokenisation)] if state.tokenisation else []),
        "## Data",
        "Kept pairs are those left after cleaning, selection and setting the development pairs apart. "
        f"Weights are for the first {settings.late_from:.0%} of the run, and for the rest.",
        _table(
            ["Corpus", "From", "Licence", "Rows", "Kept", "Weights", "Drawn"], (_data(part, state) for part in parts)
        ),
        "## Scores",
        "On development pairs, which share neither side with any training pair. They come from the same corpora, "
        "so other text will score lower.",
        _table(
            ["Corpus", "Pairs", "chrF", "BLEU" if is_spaced(target) else "BLEU (characters)"],
            (_scores(part, engine, source, target) for part in parts if part.development),
        ),
        "## Settings",
        _table(["Setting", "Value"], used.items()),
    ]
    return "\n\n".join(sections) + "\n"


def _data(part: Part, state: State) -> list[str]:
    corpus = part.corpus
    weights = f"{corpus.weight_at(late=False):g}, {corpus.weight_at(late=True):g}"
    sizes = [f"{part.rows:,}", f"{len(part.training):,}", weights, f"{state.drawn[corpus.name]:,}"]
    return [corpus.name, corpus.credit, corpus.licence, *sizes]


def _scores(part: Part, engine: Engine, source: str, target: str) -> list[object]:
    texts, references = zip(*part.development, strict=True)
    translations = engine.translate(texts, source, target)
    metrics = CHRF(), BLEU(tokenize="13a" if is_spaced(target) else "char")
    scores = [f"{metric.corpus_score(translations, [references]).score:.1f}" for metric in metrics]
    return [part.corpus.name, len(texts), *scores]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, ["---"] * len(header), *rows])
