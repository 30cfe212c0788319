"""This says in the user's words why a file that was given as TMX or XLIFF is not XML."""

import re

from translation.errors import gettext, gettext_noop
from translation.formats.tables import ZIP_MAGIC

ENDS_EARLY = gettext_noop("the file is cut off here, before its last element ends. Export or copy it again")


def other_kind(start: bytes, wanted: str) -> str:
    """Name what the file is, judging by its first bytes in UTF-8, or return nothing if it starts as XML does."""
    text = start.decode("utf-8-sig", "replace").lstrip()
    if not text:
        return gettext("the file is empty")
    if text.startswith("<"):
        return ""
    if start.startswith(ZIP_MAGIC):
        return gettext(
            "this is a zip archive, not %(format)s. Unpack it, and give the %(format)s file that is inside"
        ) % {"format": wanted}
    if re.match(r"[^\0\r\n]*[,;\t]", text):
        return gettext("this is a CSV or tab-separated table, not %(format)s") % {"format": wanted}
    return gettext("this is not %(format)s, nor any other kind of XML") % {"format": wanted}
