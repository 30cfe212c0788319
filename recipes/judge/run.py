"""A run makes the judge's examples, trains it on them, and exports it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from recipes.judge.alterations import Alterer
from recipes.judge.cases import Cases, cases_of
from recipes.judge.examples import Examples, draws, packed
from recipes.judge.grades import Grader
from recipes.judge.model import Judge
from recipes.judge.pairs import SHARES, Direction, Pair, draw_pairs, with_weak_translations
from recipes.judge.teacher import Teacher
from translation.engines.ctranslate import CTranslateEngine
from translation.errors import UserError
from translation.training.corpus import Part, load_parts
from translation.training.device import best_device, feeder_count, made_ahead
from translation.training.learner import Learner, Rates
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Recipe, Settings
from translation.training.schedule import Progress, budget_for
from translation.training.vocabulary import all_pieces

SETTINGS = Settings(
    minutes=10, max_passes=4, encoder_rate=4e-4, embedding_rate=1.5e-4, weight_decay=0.02, max_pieces=256, batch_rows=4
)
ON_A_GPU: dict[str, Any] = {"batch_rows": 160, "batches_per_step": 1}
SAMPLE_SENTENCES = 12_000
# Sampled translations have more, and more varied, faults than the engine's best.
TEMPERATURES = (0, 0.7)
# A chunk of one pair for this many pieces of a batch makes some ten batches, each of sentences of like length.
PIECES_FOR_A_PAIR = 3
REPORT_SHARE = 0.1
Report = Callable[[str], None]


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    """This is the recipe of the engine, whose corpora the pairs are drawn from."""
    engine: Path
    encoder: Path
    output: Path
    settings: Settings
    pairs: int
    weak_engine: Path | None = None
    weak_pairs: int = 0
    excluded: Sequence[Path] = ()


def train(job: Job, report: Report) -> Judge:
    if job.output.exists():
        raise UserError(f"{job.output} already exists. Choose another output folder, or delete it.")
    job.output.parent.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(job.settings.seed)
    torch.set_flush_denormal(True)
    encoder = PretrainedEncoder(job.encoder)
    teachers = {direction: Teacher(job.engine / "-".join(direction)) for direction in SHARES}
    judge = Judge(encoder, joint_vocabulary(teachers))
    held_out = job.recipe.settings.development_pairs
    parts = load_parts(job.recipe.corpora, "ja", "en", lambda: encoder, held_out, test_sets=job.excluded)
    examples = make_examples(job, parts, teachers, report)
    for kind, own in examples.items():
        report(f"{kind}: {len(own.lengths):,} examples, {own.wrong_share:.0%} wrong")
    if not any(len(own.lengths) for kind, own in examples.items() if kind != "unrelated"):
        raise UserError("The engine finds every reference too surprising. Use the corpora that it was trained on.")
    _learn(judge, Examples.joined(list(examples.values())), job.settings, report)
    judge.export(job.output)
    return judge


def joint_vocabulary(teachers: dict[Direction, Teacher]) -> list[str]:
    there, back = ([all_pieces(each) for each in teacher.vocabularies] for teacher in teachers.values())
    if there != back[::-1]:
        raise UserError("Both directions of the engine must cut each language alike. Train it with `pieces` set.")
    return list(dict.fromkeys(there[0] + there[1]))


def make_examples(
    job: Job, parts: Sequence[Part], teachers: dict[Direction, Teacher], report: Report
) -> dict[str, Examples]:
    """Returns the examples of both directions, by kind."""
    pairs = {direction: _pairs(job, parts, direction) for direction in SHARES}
    alterers = {}
    for direction, own in pairs.items():
        back, sample = teachers[direction[::-1]], [pair.source for pair in own[:SAMPLE_SENTENCES]]
        alterers[direction[0]] = Alterer(
            direction[0], back.vocabularies[1], back.model.target_embeddings.weight, sample
        )
    joint = {piece: number for number, piece in enumerate(joint_vocabulary(teachers))}
    found = defaultdict(list)
    for direction, own in pairs.items():
        report(f"Grading {len(own):,} pairs from {direction[0]} to {direction[1]}")
        there, back = teachers[direction], teachers[direction[::-1]]
        grader = Grader(there, back, *(alterers[language].is_content for language in direction))
        numbers = [
            torch.tensor([joint[piece] for piece in all_pieces(each)]).to(there.device) for each in there.vocabularies
        ]
        batches = _cases(own, there, alterers[direction[0]], job.settings.pieces_in_a_step)
        # cuDNN's attention makes a new plan for every shape, and here no two batches have the same.
        with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
            for cases, temperature in zip(batches, cycle(TEMPERATURES)):
                for kind, graded in grader.grade(cases, temperature).items():
                    found[kind].append(Examples.of(graded, *numbers))
    return {kind: Examples.joined(several) for kind, several in found.items()}


def _pairs(job: Job, parts: Sequence[Part], direction: Direction) -> list[Pair]:
    share = SHARES[direction]
    pairs = draw_pairs(parts, direction, round(share * job.pairs), job.settings.seed)
    if not job.weak_engine:
        return pairs
    return with_weak_translations(pairs, direction, CTranslateEngine(job.weak_engine), round(share * job.weak_pairs))


def _cases(pairs: list[Pair], teacher: Teacher, alterer: Alterer, batch_pieces: int) -> Iterator[Cases[torch.Tensor]]:
    size = batch_pieces // PIECES_FOR_A_PAIR
    chunks = (pairs[start : start + size] for start in range(0, len(pairs), size))
    make = partial(cases_of, vocabularies=teacher.vocabularies, alterer=alterer, batch_pieces=batch_pieces)
    for batches in made_ahead(make, chunks, feeder_count(teacher.device)):
        for batch in batches:
            yield Cases(*(torch.from_numpy(field).to(teacher.device).long() for field in batch))


def _learn(judge: Judge, examples: Examples, settings: Settings, report: Report) -> None:
    others: Rates = [
        ([judge.pieces, judge.positions], settings.embedding_rate),
        ([judge.sides, *judge.norm.parameters(), *judge.head.parameters()], settings.encoder_rate),
    ]
    learner = Learner(judge, [(judge.layers.parameters(), settings.encoder_rate)], others, settings)
    report(f"Training on {learner}")
    rounds = made_ahead(partial(packed, examples, settings), draws(examples, settings), feeder_count(best_device()))
    progress, reported = Progress(), 0.0
    for loss in learner.learn(rounds, progress, budget_for(settings, len(examples.pieces))):
        if progress.finished or progress.share >= reported + REPORT_SHARE:
            report(progress.line(loss))
            reported = progress.share
