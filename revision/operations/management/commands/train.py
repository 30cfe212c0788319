from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from revision import commands
from revision.engines.encoders import encoder_source_folder
from revision.memories.catalog import find_memory
from revision.memories.units import export_tmx
from revision.permissions import users_permissions
from translation.engines.folders import BUILTIN_FOLDER
from translation.errors import UserError
from translation.markup.methods import METHODS
from translation.training.recipe import Corpus, Recipe, recipe_for

TRAINING_PACKAGES = {"torch", "google", "safetensors"}


class Command(commands.Command):
    help = "Train one direction of an engine from parallel text. Run it again to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="*", type=Path, metavar="FILE", help="TMX, or a table with a column named for each language"
        )
        parser.add_argument("--memory", action="append", default=[], metavar="NAME", help="may be repeated")
        parser.add_argument("--markup", choices=METHODS, help="the method that `translate` will use with the engine")
        parser.add_argument("--from", dest="source", required=True, metavar="LANGUAGE", help="such as ja")
        parser.add_argument("--to", dest="target", required=True, metavar="LANGUAGE", help="such as en")
        parser.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="later given to --engine")
        parser.add_argument("--recipe", type=Path, metavar="FILE", help="corpora, weights and settings, in TOML")
        parser.add_argument("--corpora", type=Path, metavar="FOLDER", help="what {corpora} means in the recipe")
        parser.add_argument("--continue-from", metavar="ENGINE", help="`builtin`, or an earlier run's output")
        parser.add_argument(
            "--encoder",
            type=Path,
            default=encoder_source_folder(),
            metavar="FOLDER",
            help="the multilingual encoder (default: the one that `install meaning` gets)",
        )
        parser.add_argument(
            "--exclude", action="append", default=[], type=Path, metavar="FILE", help="a test set; may be repeated"
        )
        length = parser.add_mutually_exclusive_group()
        length.add_argument("--minutes", type=float, help="how long to train")
        length.add_argument("--steps", type=int, help="how many steps to train, for a repeatable run")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            from translation.training.device import best_device
            from translation.training.run import Job, train
        except ModuleNotFoundError as error:
            if str(error.name).partition(".")[0] not in TRAINING_PACKAGES:
                raise
            raise UserError("Training needs the train extra. Install it with: pip install '.[train]'") from error

        earlier = options["continue_from"]
        earlier = BUILTIN_FOLDER if earlier == "builtin" else earlier and Path(earlier)
        with TemporaryDirectory() as folder:
            memories = [_exported(name, Path(folder)) for name in dict.fromkeys(options["memory"])]
            recipe = _recipe(options, memories, gpu=best_device().type == "cuda")
            languages, folders = (options["source"], options["target"]), (options["output"], options["encoder"])
            job = Job(recipe, *languages, *folders, earlier, options["exclude"])
            with users_permissions():
                self.stdout.write(str(train(job, self.notify)))


def _exported(name: str, folder: Path) -> Corpus:
    commands.migrate()
    memory = find_memory(name)
    path = folder / f"{memory.pk}.tmx"
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(export_tmx(memory))
    return Corpus(f"The memory {memory.name}", str(path))


def _recipe(options: dict[str, Any], memories: list[Corpus], gpu: bool) -> Recipe:
    adapting, markup = bool(options["continue_from"]), options["markup"] or ""
    recipe = recipe_for(options["files"], options["recipe"], options["corpora"], adapting, markup, memories, gpu)
    return replace(recipe, settings=recipe.settings.lasting(options["minutes"], options["steps"]))
