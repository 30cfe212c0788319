import io
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from revision.commands import read_input
from revision.engines.command_input import read_rows
from revision.engines.command_options import TranslatingCommand
from revision.engines.encoders import installed_encoder
from revision.permissions import users_permissions
from translation.encoder import Encoder
from translation.engines.guidance import Context
from translation.engines.translator import Translator
from translation.errors import UserError
from translation.formats.documents import has_markup, notices_of, open_document
from translation.formats.documents.whole_translation import translate_document
from translation.formats.tables import Row
from translation.markup.errors import has_same_tags
from translation.markup.fragments import parse, unescaped
from translation.markup.methods import METHODS, MarkupTranslator
from translation.markup.projection.projector import Projector
from translation.markup.segment import Segment
from translation.markup.tokenisation import TOKENISATIONS
from translation.text.scripts import is_written_in

LINES_AT_ONCE = 1000
NO_ENCODER_NOTICE = "Tags are placed without the encoder, so less well. `orikaeshi install meaning` gets it."
NOTICES = {
    "tracked changes": "The file has tracked changes. They are translated as if they had been accepted.",
    "unclosed code": "A block of code is never closed, so the rest of the file is code, and is not translated.",
    "too many tags": "A segment has more than 500 tags. Such a segment is left as it is.",
}


class Command(TranslatingCommand):
    help = "Translate a file: one line out for each line or table row in, or with --output a whole document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--from", dest="source", metavar="LANGUAGE", required=True)
        parser.add_argument("--to", dest="target", metavar="LANGUAGE", required=True)
        parser.add_argument("--output", metavar="OUT", help="write the whole document here, in its own format")
        parser.add_argument(
            "--markup",
            choices=METHODS,
            nargs="?",
            const=METHODS[0],
            help="read each line as an XML fragment, and carry its tags this way (alone: %(const)s)",
        )

    def handle(self, *, file: str, **options: Any) -> None:
        self._options = options
        self._protector = self.protector(options, options["source"])
        if options["output"]:
            self._document(file, Path(options["output"]))
            return
        rows, contexts = read_rows(file, options["source"])
        with tqdm(total=len(rows), unit="line", delay=2, disable=None, leave=False) as progress:
            for start in range(0, len(rows), LINES_AT_ONCE):
                batch = rows[start : start + LINES_AT_ONCE]
                around = contexts[start : start + LINES_AT_ONCE]
                for line in self._tagged(batch, start + 1) if options["markup"] else self._plain(batch, around):
                    self.stdout.write(" ".join(line.splitlines()))
                progress.update(len(batch))

    def _document(self, file: str, output: Path) -> None:
        """Nothing is written until all of it is translated, so a failure leaves any earlier file as it was."""
        source, target, method = (self._options[key] for key in ("source", "target", "markup"))
        data, name = read_input(file)
        name = name + output.suffix if file == "-" else name
        if method in TOKENISATIONS:
            raise UserError(f"--markup {method} may lose tags, so a document cannot be written with it.")
        if source == target:
            raise UserError("--from and --to name the same language.")
        if output.is_dir() or not output.parent.is_dir():
            raise UserError(f"Cannot write {output}: it must be a file in a folder that exists.")
        if file != "-" and output.exists() and output.samefile(file):
            raise UserError(f"{output} is the file that is being translated. Give --output another name.")
        document = open_document(io.BytesIO(data), name, source)
        if not any(is_written_in(self._protector.prose(each.text), source) for each in document.passages()):
            raise UserError(f"{name} has no text in {source}. Is --from right?")
        for notice in notices_of(document):
            self.notify(NOTICES[notice])
        carrier = MarkupTranslator(self._translator, source, target, self._encoder if has_markup(name) else None)
        progress = partial(tqdm, unit="batch", delay=2, disable=None, leave=False)
        count = translate_document(document, name, out := io.BytesIO(), carrier, method or METHODS[0], progress)
        with users_permissions():
            output.write_bytes(out.getvalue())
        self.notify(f"Wrote {output}. Sentences translated: {count:,}.")

    def _plain(self, rows: Sequence[Row], contexts: Sequence[Context]) -> list[str]:
        texts, source, target = [row["source"] for row in rows], self._options["source"], self._options["target"]
        return [each.text for each in self._translator.translate(texts, source, target, contexts)]

    def _tagged(self, rows: Sequence[Row], first_number: int) -> list[str]:
        sources = {number: parse(row["source"]) for number, row in enumerate(rows, first_number)}
        given = {
            number: unescaped(row["translation"])
            for number, row in enumerate(rows, first_number)
            if row.get("translation")
        }
        results: dict[int, Segment] = {}
        if given:
            projector = Projector(self._encoder, self._protector)
            results |= zip(
                given, projector.project([sources[number] for number in given], [*given.values()]), strict=True
            )
        if wanted := {number: source for number, source in sources.items() if number not in given}:
            method = self._options["markup"]
            encoder = self._encoder if method == "project" else None
            translator = MarkupTranslator(self._translator, self._options["source"], self._options["target"], encoder)
            results |= zip(wanted, translator.translate([*wanted.values()], method), strict=True)
        for number, source in sources.items():
            if source.strays:
                self.notify(f"Segment {number}: {source.strays[0]} is unpaired or badly formed, and was read as text.")
            if not has_same_tags(source, results[number]):
                self.notify(f"Segment {number}: the engine did not keep the tags. `--markup project` always does.")
        return [results[number].xml for number in sources]

    @cached_property
    def _translator(self) -> Translator:
        """Opened late, since rows that bring their own translations need no engine."""
        return self.translator(self._options, self._protector)

    @cached_property
    def _encoder(self) -> Encoder | None:
        if (encoder := installed_encoder()) is None:
            self.notify(NO_ENCODER_NOTICE)
        return encoder
