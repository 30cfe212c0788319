"""A run trains one direction of an engine, from the recipe to the exported model and its card."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import torch

from translation.engines.ctranslate import CTranslateEngine
from translation.errors import UserError
from translation.training.batches import pack
from translation.training.card import model_card
from translation.training.checkpoint import State, load_checkpoint, save_checkpoint
from translation.training.corpus import Part, load_parts
from translation.training.device import feeder_count
from translation.training.earlier_engine import read_engine, with_pieces
from translation.training.export import export
from translation.training.learner import Learner, Rates
from translation.training.mixture import Mixture
from translation.training.model import Transformer
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Recipe, Settings
from translation.training.rounds import rounds
from translation.training.schedule import budget_for
from translation.training.variation import Variation
from translation.training.vocabulary import all_pieces, piece_counts, prune, whole_tokens
from translation.training.warm_start import warm_start

CHECKPOINT_SECONDS = 300
CHECKPOINT_SHARE = 0.1
SMOOTHING = 0.5
NOTABLE_SHARE = 0.01
REPORT_SECONDS = 10
# The development loss is not compiled, so batches as large as training's would need more memory than training does.
DEVELOPMENT_ROWS = 8
# The source embeddings are pretrained for their very job, so they move more slowly than the target's.
SOURCE_EMBEDDING_SHARE = 0.3


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    source: str
    target: str
    output: Path
    """This is the engine's folder, which gets a folder such as `ja-en/`."""
    encoder: Path
    continue_from: Path | None = None
    """The weights and vocabulary of the engine in this folder take the encoder's place."""
    excluded: Sequence[Path] = ()
    """No sentence of these test sets is learned from."""

    @property
    def folder(self) -> Path:
        return self.output / f"{self.source}-{self.target}"

    @property
    def checkpoint(self) -> Path:
        return self.folder.with_suffix(".checkpoint")


def train(job: Job, report: Callable[[str], None]) -> Path:
    """Resumes from the checkpoint if there is one. Returns the path of the model card."""
    settings = job.recipe.settings
    _prepare_output(job)
    torch.manual_seed(settings.seed)
    # Attention leaves many denormal numbers behind, and a CPU is slow at them.
    torch.set_flush_denormal(True)
    encoder = cache(lambda: PretrainedEncoder(job.encoder))
    parts = load_parts(
        job.recipe.corpora, job.source, job.target, encoder, settings.development_pairs, settings.markup, job.excluded
    )
    for part in parts:
        report(f"{part.corpus.name}: {len(part.training):,} of {part.rows:,} pairs kept for training")
        if part.reference_only:
            report(f"{part.corpus.name}: {part.reference_only:,} dropped for tags that only the translation has")
    state = _first_state(job, parts, encoder)
    if state.progress.steps:
        report(f"Resuming from {job.checkpoint} at {state.progress.share:.0%}")

    mixture = Mixture(parts, Variation(parts, job.source, job.target), state.pieces, settings)
    if (share := mixture.unusable_share()) >= NOTABLE_SHARE:
        report(f"{share:.0%} of the pairs are skipped: over {settings.max_pieces} pieces, or outside the vocabulary")
    learner = _learner(state.model, settings)
    if state.optimisers:
        learner.restore_optimisers(state.optimisers)
    development = pack(mixture.development(), replace(settings, batch_rows=DEVELOPMENT_ROWS, batches_per_step=1))
    report(f"Training on {learner}")

    progress = state.progress
    budget = budget_for(settings, piece_counts(state.pieces[1], parts, side=1).sum())
    saved_share, saved_seconds, reported_seconds = progress.share, progress.seconds, -math.inf
    for loss in learner.learn(rounds(state, mixture, settings, feeder_count(learner.device)), progress, budget):
        line = progress.line(loss)
        due = progress.share >= saved_share + CHECKPOINT_SHARE or progress.seconds >= saved_seconds + CHECKPOINT_SECONDS
        if due or progress.finished:
            state.optimisers = learner.optimiser_states()
            save_checkpoint(state, job.checkpoint)
            export(state.model, state.pieces, settings, job.folder)
            saved_share, saved_seconds = progress.share, progress.seconds
            line += f"  development loss {learner.loss_on(development):.3f}  saved" if development.size else "  saved"
        elif progress.seconds < reported_seconds + REPORT_SECONDS:
            continue
        report(line)
        reported_seconds = progress.seconds
    return _finish(job, state, parts)


def _prepare_output(job: Job) -> None:
    for language in (job.source, job.target):
        if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", language):
            raise UserError(f"{language!r} is not a language tag such as ja, en or zh-Hant.")
    if job.source.casefold() == job.target.casefold():
        raise UserError("The source and target languages must differ.")
    if job.folder.exists() and not job.checkpoint.exists():
        raise UserError(f"{job.folder} already exists. Choose another output folder, or delete it.")
    try:
        job.output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"The folder {job.output} cannot be made: {error.strerror}.") from error


def _first_state(job: Job, parts: Sequence[Part], encoder: Callable[[], PretrainedEncoder]) -> State:
    tokenisation = job.recipe.settings.tokenisation
    if job.checkpoint.exists():
        state = load_checkpoint(job.checkpoint)
        if state.tokenisation != tokenisation:
            raise UserError(f"{job.checkpoint} is of a run with another markup method. Delete it to start again.")
        return state
    whole = whole_tokens(parts, tokenisation)
    if job.continue_from:
        earlier = f"the earlier engine `{job.continue_from.resolve().name}`, whose own card lists its data"
        engine = read_engine(job.continue_from / job.folder.name)
        return State(*(with_pieces(*engine, whole) if whole else engine), earlier, tokenisation)
    shape = job.recipe.shape
    sizes = shape.vocabulary_sizes(job.source, job.target)
    pieces = [prune(encoder(), parts, side, size, whole) for side, size in enumerate(sizes)]
    frequencies = piece_counts(pieces[1], parts, side=1) + SMOOTHING
    model = warm_start(encoder(), shape, all_pieces(pieces[0]), all_pieces(pieces[1]), frequencies)
    return State(model, pieces, shape.encoder_credit, tokenisation)


def _learner(model: Transformer, settings: Settings) -> Learner:
    model.freeze(settings.frozen_layers)
    model.loss.smoothing = settings.label_smoothing
    source_embeddings = [model.source_embeddings.weight, model.source_positions.weight]
    layers = [(model.encoder.parameters(), settings.encoder_rate), (model.decoder.parameters(), settings.rate)]
    others: Rates = [
        (source_embeddings, SOURCE_EMBEDDING_SHARE * settings.embedding_rate),
        (model.source_norm.parameters(), settings.encoder_rate),
        (model.target_embeddings.parameters(), settings.embedding_rate),
        ([model.output_bias, *model.target_norm.parameters()], settings.rate),
    ]
    return Learner(model, layers, others, settings)


def _finish(job: Job, state: State, parts: Sequence[Part]) -> Path:
    # Again, in case the run was stopped between its last checkpoint and the export.
    export(state.model, state.pieces, job.recipe.settings, job.folder)
    engine = CTranslateEngine(job.output, torch.get_num_threads())
    card = job.folder / "README.md"
    card.write_text(model_card(state, parts, job.recipe.settings, engine, job.source, job.target), "utf-8")
    job.checkpoint.unlink()
    return card
