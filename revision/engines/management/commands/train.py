from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings

from revision import commands
from translation.engines.folders import BUILTIN_FOLDER
from translation.errors import UserError
from translation.training.recipe import recipe_for

TRAINING_PACKAGES = {"torch", "google", "safetensors"}


class Command(commands.Command):
    help = "Train one direction of an engine from parallel text. Run it again to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "tables", nargs="*", type=Path, metavar="TABLE", help="has a column named for each language"
        )
        parser.add_argument("--from", dest="source", required=True, metavar="LANGUAGE", help="such as ja")
        parser.add_argument("--to", dest="target", required=True, metavar="LANGUAGE", help="such as en")
        parser.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="later given to --engine")
        parser.add_argument("--recipe", type=Path, metavar="FILE", help="corpora, weights and settings, in TOML")
        parser.add_argument("--corpora", type=Path, metavar="FOLDER", help="what {corpora} means in the recipe")
        parser.add_argument("--continue-from", metavar="ENGINE", help="`builtin`, or an earlier run's output")
        parser.add_argument(
            "--encoder",
            type=Path,
            default=settings.ORIKAESHI_HOME / "encoder",
            metavar="FOLDER",
            help="the multilingual encoder (default: the one that `install meaning` gets)",
        )
        length = parser.add_mutually_exclusive_group()
        length.add_argument("--minutes", type=float, help="how long to train")
        length.add_argument("--steps", type=int, help="how many steps to train, for a repeatable run")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            from translation.training.run import Job, train
        except ModuleNotFoundError as error:
            if str(error.name).partition(".")[0] not in TRAINING_PACKAGES:
                raise
            raise UserError("Training needs the train extra. Install it with: pip install '.[train]'") from error

        earlier = options["continue_from"]
        recipe = recipe_for(options["tables"], options["recipe"], options["corpora"], adapting=bool(earlier))
        if options["minutes"] is not None:
            recipe = replace(recipe, settings=replace(recipe.settings, minutes=options["minutes"], steps=0))
        if options["steps"] is not None:
            if options["steps"] < 1:
                raise UserError("--steps must be above 0.")
            recipe = replace(recipe, settings=replace(recipe.settings, steps=options["steps"]))
        job = Job(
            recipe,
            options["source"],
            options["target"],
            options["output"],
            options["encoder"],
            BUILTIN_FOLDER if earlier == "builtin" else earlier and Path(earlier),
        )
        self.stdout.write(str(train(job, self.notify)))
