"""Train a judge for Japanese and English from an engine that `orikaeshi train` made, and from that engine's corpora."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from recipes.judge.run import ON_A_GPU, SETTINGS, Job, train
from translation.engines.folders import BUILTIN_FOLDER
from translation.errors import UserError
from translation.training.device import best_device
from translation.training.recipe import recipe_for

BUILTIN_RECIPE = Path(__file__).parents[1] / "builtin" / "recipe.toml"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m recipes.judge", description=__doc__)
    folder = partial(parser.add_argument, type=Path, metavar="FOLDER")
    folder("--output", required=True, help="where to write the judge")
    folder("--encoder", required=True, help="the multilingual encoder that `orikaeshi install meaning` gets")
    folder("--engine", default=BUILTIN_FOLDER, help="makes and grades the examples (default: the built-in engine)")
    folder("--weak-engine", help="a poorer engine, whose faults become further examples")
    folder("--corpora", help="what {corpora} means in the recipe")
    parser.add_argument("--recipe", type=Path, default=BUILTIN_RECIPE, metavar="FILE", help="the engine's recipe")
    parser.add_argument(
        "--exclude", action="append", default=[], type=Path, metavar="FILE", help="a test set; may be repeated"
    )
    parser.add_argument("--pairs", type=int, default=1_000_000, help="how many pairs to make examples from")
    parser.add_argument("--weak-pairs", type=int, default=200_000, help="how many the weak engine translates")
    parser.add_argument("--batch-rows", type=int, metavar="ROWS", help="lower it if memory is short (on a GPU: 160)")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--minutes", type=float, help="how long to train, once the examples are made")
    length.add_argument("--steps", type=int, help="how many steps to train")
    options = parser.parse_args(arguments)
    if options.pairs < 1 or options.weak_pairs < 0:
        parser.error("--pairs must be above 0, and --weak-pairs cannot be negative.")
    try:
        settings = replace(SETTINGS, **ON_A_GPU) if best_device().type == "cuda" else SETTINGS
        settings = replace(settings, batch_rows=options.batch_rows or settings.batch_rows)
        job = Job(
            recipe_for([], options.recipe, options.corpora, adapting=False),
            options.engine,
            options.encoder,
            options.output,
            settings.lasting(options.minutes, options.steps),
            options.pairs,
            options.weak_engine,
            options.weak_pairs,
            options.exclude,
        )
        train(job, partial(print, file=sys.stderr, flush=True))
    except (UserError, OSError) as error:
        sys.exit(str(error))
    print(options.output)


if __name__ == "__main__":
    main()
