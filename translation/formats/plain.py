"""Plain text files."""

import io
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from charset_normalizer import from_bytes

from translation.errors import UserError

ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp", "iso2022_jp", "cp1252"]
SAMPLE_BYTES = 1_000_000


def read_text(data: bytes, name: str) -> str:
    with open_text(io.BytesIO(data), name, sample_bytes=len(data) + 1) as text:
        return text.read()


@contextmanager
def open_text(file: IO[bytes], name: str, sample_bytes: int = SAMPLE_BYTES) -> Iterator[io.TextIOWrapper]:
    """From its start, with its line ends as they are. The file stays open."""
    file.seek(0)
    sample = file.read(sample_bytes)
    if len(sample) == sample_bytes:
        end = sample.rfind(b"\n")  # so that no character is cut
        sample = sample[: end // 2 * 2 if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else end]
    # Messy text (emoji, code, control characters) is still text, hence the lenient threshold.
    match = from_bytes(sample, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if match is None:
        raise UserError(f"{name} is not text in an encoding that can be read. Save it as UTF-8.")
    file.seek(0)
    text = io.TextIOWrapper(
        file, "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding, newline=""
    )
    try:
        yield text
    except UnicodeDecodeError as error:
        raise UserError(f"{name} is cut off, or mixes encodings. Save it as UTF-8.") from error
    finally:
        if not file.closed:
            text.detach()
