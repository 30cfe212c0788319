import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from detection.measures.registry import LOCAL_MEASURES
from revision.checks import intake
from revision.checks.command_options import CheckingCommand
from revision.checks.setup import Setup
from revision.clients.lint import fine_sentences
from revision.clients.lint.files import File
from revision.clients.lint.findings import findings_in
from revision.clients.lint.reports import FORMATS
from translation.errors import UserError

A_SENTENCE_FAILS, A_MISTAKE = 1, 2


class Command(CheckingCommand):
    help = "Print each underline and question in some documents. The status is 1 if a sentence fails, 2 for a mistake."
    measures = LOCAL_MEASURES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("more", metavar="FILE", nargs="*", default=[], help="any further files")
        parser.add_argument("--format", choices=list(FORMATS), default="text")
        parser.add_argument(
            "--fine",
            metavar="FILE",
            type=Path,
            help=f"sentences to pass over, one a line; {fine_sentences.USUAL_PATH} by default",
        )
        parser.add_argument("--accept", action="store_true", help="add every sentence that is reported to that file")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            error.returncode = A_MISTAKE
            raise

    def handle(self, *, source: str, target: str, measure: str, threshold: float, **options: Any) -> None:
        intake.require_threshold(threshold)
        fine_path = options["fine"] or Path(fine_sentences.USUAL_PATH)
        if options["fine"] and not options["accept"] and not fine_path.exists():
            raise UserError(f"Cannot read {fine_path}: there is no such file.")
        protector = self.protector(options, source)
        paths, files = dict.fromkeys([options["file"], *options["more"]]), []
        for path in paths:
            try:
                files.append(File(path, source, protector))
            except UserError as error:  # the other files are still checked
                self.notify(" ".join(str(error).split()))
        if not files:
            sys.exit(A_MISTAKE)
        translator = self.translator(options | {"source": source}, protector)
        self.notify_of_missing_signals(measure, source, target)
        if not any(intake.can_check(each.text, source, protector) for file in files for each in file.sentences):
            self.notify(f"No sentence here is in {source}. `--from` names the language.")
        setup = Setup(source, target, options["engine"], measure, threshold, {})
        watched = partial(tqdm, unit="batch", delay=2, disable=None)
        findings = findings_in(files, setup, translator, fine_sentences.read(fine_path, source), watched)
        for line in FORMATS[options["format"]](findings):
            self.stdout.write(line)
        has_failed = any(each.remark.level == "failed" for each in findings)
        if options["accept"]:
            added = fine_sentences.add(fine_path, (each.sentence for each in findings), source)
            self.notify(f"Sentences added to {fine_path}: {added}.")
        elif has_failed:
            self.notify(f"To pass a sentence as it is, put it on a line of {fine_path}, or use --accept.")
        if len(files) < len(paths):
            sys.exit(A_MISTAKE)
        if has_failed and not options["accept"]:
            sys.exit(A_SENTENCE_FAILS)
