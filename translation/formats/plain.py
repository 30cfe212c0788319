"""Plain text files."""

from charset_normalizer import from_bytes

from translation.errors import UserError

ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp", "iso2022_jp", "cp1252"]


def read_text(data: bytes, name: str) -> str:
    # Messy text (emoji, code, control characters) is still text, hence the lenient threshold.
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if match is None:
        raise UserError(f"{name} is not text in an encoding that can be read. Save it as UTF-8.")
    return str(match)
