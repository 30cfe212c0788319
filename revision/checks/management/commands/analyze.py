import io
import json
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from detection.analysis import Analysis
from detection.detector import SENTENCES_AT_ONCE
from detection.inquiry import Unit
from detection.measures.registry import MEASURES
from detection.printout import printout
from detection.questions.translations import translate_readings
from detection.rewrites.rewriter import Rewriter
from detection.rewrites.suggestion import Suggestion
from detection.search.strategy import MAX_EXHAUSTIVE_SUBTREES, ExhaustiveSearch
from detection.second_opinions import second_opinions
from revision.checks import intake, resources
from revision.checks.command_options import CheckingCommand
from revision.checks.detectors import build_detector, build_rewriter
from revision.commands import read_input
from revision.engines import catalog
from translation.engines.guidance import Context
from translation.formats.documents import has_markup, open_document
from translation.formats.documents.refusals import require_readable
from translation.formats.documents.sentences import sentences_in
from translation.formats.plain import TextForm, read_text
from translation.formats.tables import is_table, read_table
from translation.markup.chips import plain
from translation.text.message import find_sentences
from translation.text.protected import Protector


class Command(CheckingCommand):
    help = "Find the parts of each sentence that its translation will get wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", dest="as_json", action="store_true", help="print one JSON object a line")
        parser.add_argument("--table", action="store_true", help="add every subtree that was translated")
        parser.add_argument("--suggest", action="store_true", help="add rewrites of each sentence")
        parser.add_argument(
            "--exhaustive",
            action="store_true",
            help=f"translate every subtree, as the paper does (at most {MAX_EXHAUSTIVE_SUBTREES:,} a sentence)",
        )

    def handle(self, *, file: str, source: str, target: str, measure: str, threshold: float, **options: Any) -> None:
        protector = self.protector(options, source)
        units, message = _read_units(file, protector, source, target)
        intake.require_threshold(threshold)
        intake.require_checkable([unit.text for unit in units], source, protector)
        strategy = ExhaustiveSearch() if options["exhaustive"] else None
        translator = self.translator(options | {"source": source}, protector)
        if MEASURES[measure].asks_chat:
            self.notify(f"The text is being sent to {', '.join(catalog.require_judging_chat().destinations)}.")
        self.notify_of_missing_signals(measure, source, target)
        if MEASURES[measure].knows_less(source, target):
            self.notify(f"The check knows less about {source} to {target} than about Japanese and English.")
        if not resources.language(source).has_parser:
            self.notify(f"There is no parser for {source} here, so each sentence is checked only as a whole.")
        detector = build_detector(
            translator,
            source=source,
            target=target,
            measure=measure,
            threshold=threshold,
            strategy=strategy,
            message=message,
        )
        rewriter = build_rewriter(detector, translator, target=target) if options["suggest"] else None
        # A bar would garble results that go to the same terminal.
        with tqdm(total=len(units), unit="sentence", delay=2, disable=self.stdout.isatty() or None) as progress:
            for start in range(0, len(units), SENTENCES_AT_ONCE):
                batch = units[start : start + SENTENCES_AT_ONCE]
                analyses = list(detector.analyze(batch, with_table=options["table"]))
                if options["suggest"]:
                    translate_readings(zip(batch, analyses, strict=True), translator, source, target)
                if rewriter and (
                    judged := [pair for pair in zip(batch, analyses, strict=True) if "opinion" in pair[1]]
                ):
                    for (_, analysis), tried in zip(
                        judged, second_opinions(judged, detector, detector.setting), strict=True
                    ):
                        analysis["opinion"] = tried
                for analysis, suggestions in zip(analyses, _suggestions(rewriter, batch, analyses), strict=True):
                    if options["as_json"]:
                        record = {**analysis, "suggestions": suggestions} if rewriter else analysis
                        self.stdout.write(json.dumps(record, ensure_ascii=False))
                    else:
                        self.stdout.write(printout(analysis, suggestions))
                progress.update(len(batch))


def _suggestions(rewriter: Rewriter | None, units: list[Unit], analyses: list[Analysis]) -> list[list[Suggestion]]:
    """Rewrites are ranked by our engine, so a translation from another system gets none."""
    ours = [analysis for unit, analysis in zip(units, analyses, strict=True) if not unit.translation]
    found = iter(rewriter.suggest(ours) if rewriter else ())
    return [[] if unit.translation else next(found, []) for unit in units]


def _read_units(file: str, protector: Protector, source: str, target: str) -> tuple[list[Unit], str]:
    """Return the units, and the message that they make up. A table's rows make none, and have no context."""
    data, name = read_input(file)
    require_readable(io.BytesIO(data), name)
    if has_markup(name):
        return _in_order(
            [
                Unit(sentence.plain, plain(given.text) if (given := passage.given_in(target)) else "")
                for passage in open_document(io.BytesIO(data), name, source).passages()
                for sentence in sentences_in(passage, protector, source)
            ]
        )
    if is_table(data, name, ["source"], form := TextForm(source)):
        rows = read_table(data, name, ["source"], form, ["translation"])
        return [Unit(row["source"], row.get("translation", "").strip()) for row in rows], ""
    return _in_order([Unit(each.text) for each in find_sentences(read_text(data, name, form), protector, source)])


def _in_order(units: list[Unit]) -> tuple[list[Unit], str]:
    texts = [unit.text for unit in units]
    placed = [replace(unit, context=context) for unit, context in zip(units, Context.along(texts), strict=True)]
    return placed, "\n".join(texts)
