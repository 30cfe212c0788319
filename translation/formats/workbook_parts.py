"""The parts of an xlsx file, read in bounded memory whatever they unpack to. openpyxl holds most of them whole."""

import posixpath
import zlib
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from errno import ENOSPC
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import finalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from translation.errors import UserError, gettext
from translation.formats.cells import excel_unescaped

MAX_UNPACKED_BYTES = 500_000_000
MAX_RATIO, SMALL_BYTES = 200, 10_000_000  # a real workbook shrinks 5 to 30 times
MAX_RECORD_BYTES = 2_000_000  # a row, a string or a style; as a tree it may take 40 times as much
MAX_STRINGS, MAX_LINKS = 5_000_000, 10_000
CHUNK_BYTES = 32_768
_DAMAGE = (BadZipFile, EOFError, LookupError, NotImplementedError, OSError, SyntaxError, ValueError, zlib.error)


def open_archive(file: IO[bytes], name: str, advice: str) -> ZipFile:
    """Opens an Office file, unless it would unpack to too much. `advice` is for one that is packed too tightly."""
    archive = ZipFile(file)
    parts = archive.infolist()
    # The sizes cannot lie: zipfile reads no further than they say.
    unpacked, packed = sum(part.file_size for part in parts), file.seek(0, 2)
    if unpacked > MAX_UNPACKED_BYTES:
        raise UserError(
            gettext("%(name)s unpacks to more than %(size)s MB. Split it.")
            % {"name": name, "size": MAX_UNPACKED_BYTES // 10**6}
        )
    if unpacked > max(SMALL_BYTES, MAX_RATIO * packed):
        raise UserError(
            gettext("%(name)s unpacks to more than %(ratio)s times its size. %(advice)s")
            % {"name": name, "ratio": MAX_RATIO, "advice": advice}
        )
    if any(part.flag_bits & 1 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise ValueError("Encrypted, or packed as Office never packs it.")
    return archive


@contextmanager
def refusing_damage(message: str) -> Iterator[None]:
    """Turns whatever a damaged archive or part raises into this message. A full disk is not the file's fault."""
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno == ENOSPC:
            raise
        raise UserError(message) from error


class Parts:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self._archive, self._name = open_archive(file, name, gettext("Save it as CSV.")), name

    def records(self, part: str, *tags: str, until: str = "") -> Iterator[Any]:
        """Yields each element with one of these names, which is forgotten when the next is asked for."""
        names = [f"{{*}}{tag}" for tag in (*tags, until) if tag]
        parser = etree.XMLPullParser(["end"], tag=names, resolve_entities=False, remove_comments=True, remove_pis=True)
        pending = 0
        with self._archive.open(part) as source:
            while chunk := source.read(CHUNK_BYTES):
                pending += len(chunk)
                self.require(
                    pending <= MAX_RECORD_BYTES,
                    gettext("a row or text of more than %(size)s MB") % {"size": MAX_RECORD_BYTES // 10**6},
                )
                parser.feed(chunk)
                element: Any = None
                for _, element in parser.read_events():
                    if until and local_name(element) == until:
                        return
                    yield element
                if element is not None:
                    pending = 0
                    _forget_up_to(element)
        parser.close()

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """Gives, by id, the kind and path of each part that this one refers to."""
        folder, name = posixpath.split(part)
        found: dict[str, tuple[str, str]] = {}
        for link in self.records(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship"):
            path = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
            found[link.attrib["Id"]] = link.attrib["Type"].rpartition("/")[2], path
            self.require(len(found) <= MAX_LINKS, gettext("more than %(count)s sheets") % {"count": f"{MAX_LINKS:,}"})
        return found

    def strings(self, part: str | None) -> Iterator[str]:
        for number, item in enumerate(self.records(part, "si") if part else ()):
            self.require(
                number < MAX_STRINGS, gettext("more than %(count)s different texts") % {"count": f"{MAX_STRINGS:,}"}
            )
            yield text_of(item)

    def require(self, is_within_limit: bool, excess: str) -> None:
        if not is_within_limit:
            raise UserError(
                gettext("%(name)s has %(excess)s. Split it, or save it as CSV.")
                % {"name": self._name, "excess": excess}
            )


class SharedStrings:
    """Cells refer to their text by number. It waits in a temporary file, and is read no sooner than it is needed."""

    def __init__(self, strings: Iterable[str]) -> None:
        self._unread, self._ends = iter(strings), array("I", [0])
        self._file = SpooledTemporaryFile(4_000_000)  # noqa: SIM115 - it lives as long as this does
        finalize(self, self._file.close)
        self.get = lru_cache(maxsize=16)(self._get)

    def _get(self, number: int) -> str:
        while number + 1 >= len(self._ends) and (text := next(self._unread, None)) is not None:
            self._file.seek(self._ends[-1])
            self._ends.append(self._ends[-1] + self._file.write(text.encode()))
        if number < 0:
            raise IndexError(number)
        start, end = self._ends[number], self._ends[number + 1]
        self._file.seek(start)
        return self._file.read(end - start).decode()


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(item: Any) -> str:
    """Joins the text of all its runs, without the readings that Japanese Excel stores with them."""
    if len(item) == 1 and local_name(item[0]) == "t":
        return excel_unescaped(item[0].text or "")
    runs = (run for run in item.iter("{*}t") if local_name(run.getparent()) != "rPh")
    return excel_unescaped("".join(run.text or "" for run in runs))


def _forget_up_to(element: Any) -> None:
    element.clear()
    while (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]
        element = parent
