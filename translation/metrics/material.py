"""What is to be evaluated, read from a table and from files of translations."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from translation.errors import UserError, gettext
from translation.formats.lines import lines_of
from translation.formats.plain import TextForm
from translation.formats.systems import read_samples, systems_of
from translation.markup.fragments import parse
from translation.memory.languages import normalise
from translation.text.scripts import is_japanese, is_written_in

# A language of two or three letters, then up to three parts such as a script or a region: `ja`, `zh-Hant-TW`, `pt_BR`.
LANGUAGE_TAG = r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}$"
REFERENCES_TRIED = 200

File = tuple[bytes, str]  # its contents and its name


class Material(NamedTuple):
    sources: list[str]
    references: list[str]
    systems: dict[str, list[str]]  # the first is the baseline


def read_material(
    table: File, language: str, columns: Sequence[str], outputs: Iterable[File], most_rows: int | None = None
) -> Material:
    """Read the named columns and then the files of translations. With neither, all the table's systems are read."""
    outputs = list(outputs)
    form, named = TextForm(normalise(language)), list(columns) if columns or outputs else None
    samples = read_samples(*table, named, form, most_rows, needs_references=True)
    if not samples:
        raise UserError(gettext("%(name)s has no segments to evaluate.") % {"name": table[1]})
    references = [sample.reference for sample in samples]
    _require_language(references, language)
    systems = {}
    for system in systems_of(samples):
        if lacking := next((sample for sample in samples if system not in sample.translations), None):
            raise UserError(
                gettext("%(name)s, row %(row)s has no translation by %(system)s.")
                % {"name": table[1], "row": lacking.row, "system": system}
            )
        systems[system] = [sample.translations[system] for sample in samples]
    for data, name in outputs:
        lines = [line.replace("\0", " ") for line in lines_of(data, name, form)]
        while len(lines) > len(references) and not lines[-1].strip():
            lines.pop()
        if len(lines) != len(references):
            raise UserError(
                gettext("%(name)s has %(count)s translations for %(references)s references.")
                % {"name": name, "count": len(lines), "references": len(references)}
            )
        labels = (f"{name} ({number})" if number > 1 else name for number in count(1))
        systems[next(label for label in labels if label not in systems)] = lines
    return Material([sample.source for sample in samples], references, systems)


def _require_language(references: Sequence[str], language: str) -> None:
    """The language decides how words are split, so a wrong one would give scores that are plausible and wrong."""
    spread = (parse(each).text for each in references[:: len(references) // REFERENCES_TRIED + 1])
    tried = [text for text in spread if any(map(str.islower, text)) or not text.isascii()]  # not codes or numbers
    # Names and program text keep their own script, so a third is enough.
    if 3 * sum(is_written_in(text, normalise(language)) for text in tried) >= len(tried):
        return
    if 2 * sum(map(is_japanese, tried)) > len(tried):
        message = gettext("The references are in Japanese, whose tag is ja, not %(language)s.")
    else:
        message = gettext("The references are not in “%(language)s”. Give the tag of their language.")
    raise UserError(message % {"language": language})
