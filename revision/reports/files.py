"""The files that a report offers, by name. None is made until it is read."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

from django.http import Http404, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from revision.reports.tables import ExportTable, codebook
from translation.formats.streams import Sheet, as_csv, as_json_lines, as_xlsx, as_zip

File = Callable[[], Iterable[bytes]]

MEDIA_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".svg": "image/svg+xml",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


def offer(tables: Sequence[ExportTable], others: Mapping[str, File], sheets: Sequence[Sheet] = ()) -> dict[str, File]:
    """Offer each table in each format, the codebook, the others, and an archive. `sheets` join every workbook."""
    files: dict[str, File] = {}
    for table in tables:
        files[f"{table.name}.csv"] = partial(lambda table: as_csv(table.sheet()), table)
        files[f"{table.name}.xlsx"] = partial(lambda table: as_xlsx([table.sheet(), codebook([table]), *sheets]), table)
        files[f"{table.name}.jsonl"] = partial(lambda table: as_json_lines(table.sheet()), table)
    files |= {"codebook.csv": lambda: as_csv(codebook(tables)), **others}
    archived = [name for name in files if not name.endswith((".xlsx", ".jsonl"))]
    return files | {"all.zip": lambda: as_zip((name, files[name]()) for name in archived)}


def as_json(value: Any) -> list[bytes]:
    plain = asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
    return [json.dumps(plain, ensure_ascii=False, indent=2).encode(errors="backslashreplace") + b"\n"]


def download(files: Mapping[str, File], name: str, prefix: str) -> StreamingHttpResponse:
    if name not in files:
        raise Http404
    language = translation.get_language()

    def chunks() -> Iterator[bytes]:
        with translation.override(language):  # this runs after the view has returned
            yield from files[name]()

    disposition = content_disposition_header(as_attachment=True, filename=f"{prefix}-{name}")
    return StreamingHttpResponse(
        chunks(), content_type=MEDIA_TYPES[PurePath(name).suffix], headers={"Content-Disposition": disposition}
    )
