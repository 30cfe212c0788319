"""Files that people expect to be taken and that cannot be, each with what to do about it."""

from pathlib import PurePath
from typing import IO

from translation.errors import UserError, gettext

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # Office before 2007, and any later file that has a password
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_NEWER = {".docx": ".doc .dot .rtf .odt .pages", ".pptx": ".ppt .pps .pot .odp .key", ".xlsx": ".xls .ods .numbers"}


def require_readable(file: IO[bytes], name: str) -> None:
    """A file is known by its first bytes as well as by its name, since people rename them."""
    file.seek(0)
    start, suffix = file.read(len(_COMPOUND_FILE)), PurePath(name).suffix.lower()
    if start.startswith(b"%PDF-") or suffix == ".pdf":
        raise UserError(
            gettext(
                "%(name)s is a PDF, whose text cannot be changed. Give the file that it was made from,"
                " or open it in Word and save it as .docx."
            )
            % {"name": name}
        )
    if start == _COMPOUND_FILE and _ENCRYPTED in file.read():
        raise UserError(
            gettext("%(name)s is protected by a password. Open it, remove the password, and save it again.")
            % {"name": name}
        )
    newer = next(
        (new for new, old in _NEWER.items() if suffix in (new, *old.split())), gettext(".docx, .pptx or .xlsx")
    )
    if start == _COMPOUND_FILE or start.startswith(b"{\\rtf") or suffix in " ".join(_NEWER.values()).split():
        raise UserError(
            gettext("%(name)s is in an older or another program's format. Open it, and save it as %(suffix)s.")
            % {"name": name, "suffix": newer}
        )
