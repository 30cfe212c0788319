import re
from argparse import ArgumentParser
from typing import Any

from tqdm import tqdm

from revision.commands import read_input
from revision.engines.command_options import TranslatingCommand
from translation.formats.plain import read_text
from translation.formats.tables import is_table, read_table

LINES_AT_ONCE = 1000


class Command(TranslatingCommand):
    help = "Translate a file: one line out for each line or table row in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--from", dest="source", metavar="LANGUAGE", required=True)
        parser.add_argument("--to", dest="target", metavar="LANGUAGE", required=True)

    def handle(self, *, file: str, source: str, target: str, **options: Any) -> None:
        data, name = read_input(file)
        if is_table(data, name, ["source"]):
            texts = [row["source"] for row in read_table(data, name, ["source"])]
        else:
            texts = re.findall(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", read_text(data, name))
        translator = self.translator(options, self.protector(options))
        with tqdm(total=len(texts), unit="line", delay=2, disable=None, leave=False) as progress:
            for start in range(0, len(texts), LINES_AT_ONCE):
                batch = texts[start : start + LINES_AT_ONCE]
                for translation in translator.translate(batch, source, target):
                    self.stdout.write(" ".join(translation.text.splitlines()))
                progress.update(len(batch))
