"""Plain text files are opened here, in whichever encoding they were saved."""

import io
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from charset_normalizer import from_bytes

from translation.errors import UserError, gettext

# The likeliest comes first. Many files are valid in several: Windows-1252's "That’s" is Shift_JIS's "That痴".
JAPANESE_ENCODINGS = ["iso2022_jp", "utf_8", "utf_16", "euc_jp", "cp932", "cp1252"]
OTHER_ENCODINGS = ["iso2022_jp", "utf_8", "utf_16", "euc_jp", "cp1252", "cp932"]
SAMPLE_BYTES = 1_000_000


class TextForm(NamedTuple):
    """This is what is known of how a text file was saved. What is left empty is found from the file."""

    language: str = "ja"
    encoding: str = ""
    quoting: str = ""  # of a tab-separated table: "excel" or "plain"

    @property
    def encodings(self) -> list[str]:
        if self.encoding:
            return [self.encoding.removesuffix("_sig")]
        return JAPANESE_ENCODINGS if self.language.partition("-")[0] == "ja" else OTHER_ENCODINGS


UNKNOWN_FORM = TextForm()


def encoding_name(encoding: str) -> str:
    """Give the name by which people know one of Python's encodings."""
    names = {"cp932": "Shift_JIS", "cp1252": "Windows-1252", "iso2022_jp": "ISO-2022-JP"}
    return names.get(encoding) or encoding.removesuffix("_sig").upper().replace("_", "-")


def read_text(data: bytes, name: str, form: TextForm = UNKNOWN_FORM) -> str:
    with open_text(io.BytesIO(data), name, form, sample_bytes=len(data) + 1) as text:
        return text.read()


@contextmanager
def open_text(
    file: IO[bytes], name: str, form: TextForm = UNKNOWN_FORM, sample_bytes: int = SAMPLE_BYTES
) -> Iterator[io.TextIOWrapper]:
    """Read the file as text from its start, with its line ends as they are. The file stays open."""
    file.seek(0)
    sample = file.read(sample_bytes)
    if len(sample) == sample_bytes:
        end = max(sample.rfind(b"\n"), sample.rfind(b"\r"))  # so that no character is cut
        sample = sample[: end // 2 * 2 if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else end]
    # ISO-2022-JP has seven bits, yet Python's codec takes any bytes that follow a terminal's colour code.
    encodings = [each for each in form.encodings if each != "iso2022_jp" or sample.isascii()] or form.encodings
    # Messy text (emoji, code, control characters) is still text, hence the lenient threshold.
    matches = from_bytes(sample, cp_isolation=encodings, threshold=10, preemptive_behaviour=False)
    match = min(matches, key=lambda each: min(map(form.encodings.index, each.could_be_from_charset)), default=None)
    if match is None:
        raise UserError(
            gettext("%(name)s is not text in an encoding that can be read. Save it as UTF-8.") % {"name": name}
        )
    file.seek(0)
    text = io.TextIOWrapper(
        file, "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding, newline=""
    )
    try:
        yield text
    except UnicodeDecodeError as error:
        raise UserError(
            gettext("%(name)s is cut off, or mixes encodings. Save it as UTF-8.") % {"name": name}
        ) from error
    finally:
        if not file.closed:
            text.detach()
