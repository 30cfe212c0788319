import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from tqdm import tqdm

from detection.inquiry import Unit
from detection.printout import printout
from detection.search.strategy import MAX_EXHAUSTIVE_SUBTREES, ExhaustiveSearch
from revision.commands import read_input
from revision.engines.command_options import TranslatingCommand
from revision.projects import intake
from revision.projects.detectors import build_detector
from translation.formats.plain import read_text
from translation.formats.tables import is_table, read_table
from translation.text.message import find_sentences
from translation.text.protected import Protector


class Command(TranslatingCommand):
    help = "Find the parts of each Japanese sentence that its translation will get wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", dest="as_json", action="store_true", help="print one JSON object a line")
        parser.add_argument("--table", action="store_true", help="add every subtree that was translated")
        parser.add_argument("--to", dest="target", metavar="LANGUAGE", default="en")
        parser.add_argument("--measure", choices=["paper"], default="paper")
        parser.add_argument("--threshold", type=float, default=settings.ORIKAESHI_THRESHOLD, help="lower scores fail")
        parser.add_argument(
            "--exhaustive",
            action="store_true",
            help=f"translate every subtree, as the paper does (at most {MAX_EXHAUSTIVE_SUBTREES:,} a sentence)",
        )

    def handle(self, *, file: str, target: str, threshold: float, table: bool, **options: Any) -> None:
        protector = self.protector(options)
        units = _read_units(file, protector)
        intake.require_threshold(threshold)
        intake.require_checkable([unit.text for unit in units], protector)
        strategy = ExhaustiveSearch() if options["exhaustive"] else None
        detector = build_detector(self.translator(options, protector), target, threshold, strategy)
        analyses = detector.analyze(units, with_table=table)
        # A bar would garble results that go to the same terminal.
        for analysis in tqdm(
            analyses, total=len(units), unit="sentence", delay=2, disable=self.stdout.isatty() or None
        ):
            self.stdout.write(json.dumps(analysis, ensure_ascii=False) if options["as_json"] else printout(analysis))


def _read_units(file: str, protector: Protector) -> list[Unit]:
    data, name = read_input(file)
    if is_table(data, name, ["source"]):
        return [Unit(row["source"], row.get("translation", "").strip()) for row in read_table(data, name, ["source"])]
    return [Unit(sentence.text) for sentence in find_sentences(read_text(data, name), protector)]
