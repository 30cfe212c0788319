"""Reading a table of several systems' translations. Evaluations and grading studies both take theirs this way."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from translation.errors import UserError, gettext
from translation.formats.headings import SOURCE_HEADINGS
from translation.formats.plain import TextForm
from translation.formats.tables import Table, column_names, find_tables

USUAL_SYSTEM = "translation"
REFERENCE_HEADINGS = ["reference", "参照訳"]
NOT_SYSTEMS = {"id", "no", "no.", "#", "number", "note", "notes", "remarks", "番号", "備考"}
# A column whose title has one of these words is more likely about the row than a translation of it. An English word
# counts only if no letter touches it, so `Ref2` and `segment_id` match while `Hybrid` does not.
_ABOUT_THE_ROW = re.compile(
    r"(?<![a-z])(ref(erence)?|comment|remark|context|domain|category|file|key|id|url|author|status|score)s?(?![a-z])"
    r"|参照|参考|正解|コメント|メモ|文脈|分野|分類|出典|担当|評価",
    re.IGNORECASE,
)


@dataclass
class Sample:
    """A source text, with its reference and with what each system made of it."""

    source: str
    reference: str = ""
    translations: dict[str, str] = field(default_factory=dict)  # by the system's name, as the table writes it
    row: int = 0  # where it stands in its table


def split_names(typed: str) -> list[str]:
    """Split the names of systems at commas, in Latin or Japanese type."""
    return [name for name in re.split("[,，、]", typed) if name.strip()]


def read_samples(
    data: bytes,
    name: str,
    systems: Sequence[str] | None,
    form: TextForm,
    most_rows: int | None = None,
    source_headings: Sequence[str] = SOURCE_HEADINGS,
    needs_references: bool = False,
) -> list[Sample]:
    """Read the translations of the systems that are named, in that order, or with None of all that the table has.

    A table has a column for each system, or else the columns `system` and `translation` and a row for each translation.
    """
    samples: list[Sample] = []
    latest: dict[tuple[str, str], Sample] = {}
    is_by_row = False
    sides = {"source": source_headings, "reference": REFERENCE_HEADINGS}
    required = list(sides) if needs_references else ["source"]
    tables = find_tables(
        io.BytesIO(data), name, lambda header: set(required) <= set(_sides(header, sides).values()), form
    )
    if not tables:
        message = gettext("%(name)s needs a header row with these columns: %(columns)s.")
        raise UserError(message % {"name": name, "columns": ", ".join(required)})
    for count, (number, cells) in enumerate(_rows(tables, sides)):
        if count == most_rows:
            message = gettext("%(name)s has more than %(count)s rows. Take a sample of them.")
            raise UserError(message % {"name": name, "count": f"{most_rows:,}"})
        sample = Sample(cells.pop("source"), cells.pop("reference", ""), cells, number)
        if systems != [] and {"system", USUAL_SYSTEM} <= cells.keys():
            is_by_row = True
            if not (system := cells["system"].strip()):
                raise UserError(gettext("%(name)s, row %(row)s names no system.") % {"name": name, "row": number})
            sample.translations = {system: cells[USUAL_SYSTEM]}
            earlier = latest.get((sample.source, sample.reference))
            if earlier and system not in earlier.translations:
                earlier.translations |= sample.translations
                continue
            latest[sample.source, sample.reference] = sample
        samples.append(sample)
    found = systems_of(samples)
    if systems is not None:
        found = _named(systems, found, name) if samples else []
    elif not is_by_row:
        found = _system_columns(found, samples)
    for sample in samples:
        sample.translations = {system: sample.translations[system] for system in found if system in sample.translations}
    return samples


def systems_of(samples: Sequence[Sample]) -> list[str]:
    return list(dict.fromkeys(system for sample in samples for system in sample.translations))


def _named(wanted: Sequence[str], found: Sequence[str], name: str) -> list[str]:
    titles = dict(zip(column_names(found), found, strict=True))
    if unknown := [system for system in column_names(wanted) if system not in titles]:
        message = gettext("%(name)s has no system named %(system)s.")
        raise UserError(message % {"name": name, "system": unknown[0]})
    return [titles[system] for system in column_names(wanted)]


def _system_columns(titles: Sequence[str], samples: Sequence[Sample]) -> list[str]:
    """Tell which columns hold translations. Where that is not plain, the user is asked rather than given a guess."""
    if USUAL_SYSTEM in titles:
        return [USUAL_SYSTEM]
    worded = [
        title
        for title, folded in zip(titles, column_names(titles), strict=True)
        if folded not in NOT_SYSTEMS and any(_has_words(sample.translations.get(title, "")) for sample in samples)
    ]
    if doubtful := [title for title in worded if _is_doubtful(title, samples)]:
        message = gettext("These columns may not be translations: %(doubtful)s. Name the systems, from: %(all)s.")
        raise UserError(message % {"doubtful": ", ".join(doubtful), "all": ", ".join(worded)})
    return worded


def _is_doubtful(title: str, samples: Sequence[Sample]) -> bool:
    """Remarks are mostly missing, and a category repeats itself."""
    cells = [(each.source, each.translations[title].strip()) for each in samples if title in each.translations]
    worded = [(source, cell) for source, cell in cells if _has_words(cell)]
    sources, texts = map(set, zip(*worded, strict=True))
    return 2 * len(worded) < len(cells) or 2 * len(texts) <= len(sources) or bool(_ABOUT_THE_ROW.search(title))


def _has_words(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _sides(header: Sequence[str], sides: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Map the heading of the source, and that of the reference, to its side. Of several, the first listed counts."""
    return {found[0]: side for side, headings in sides.items() if (found := [h for h in headings if h in header])}


def _rows(tables: Sequence[Table], sides: Mapping[str, Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's number, and its cells by title. A system keeps the capitals that its first sheet gives it."""
    titles = {"system": "system", USUAL_SYSTEM: USUAL_SYSTEM}
    for table in tables:
        own, written = _sides(table.header, sides), next(islice(table.cells(), table.header_row - 1, None))
        places = {
            own.get(folded) or titles.setdefault(folded, title.replace("\0", " ").strip()): table.column(folded)
            for folded, title in zip(table.header, written, strict=True)
            if folded
        }
        needed = [place for title, place in places.items() if title in (*sides, "system", USUAL_SYSTEM)]
        for number, cells in table.rows(needed):
            yield number, {title: cells[place].replace("\0", " ") for title, place in places.items()}
