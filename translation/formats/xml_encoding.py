"""The encoding of an XML file as its writer meant it, where parsers take the declaration at its word."""

import codecs
import json
import re

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")


def encoding_of(data: bytes) -> str:
    """Return an encoding that keeps a byte order mark as a character. An unknown one raises `LookupError`."""
    found = json.detect_encoding(data)
    if found in ("utf-16", "utf-32"):
        return f"{found}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    if found == "utf-8" and (declared := _DECLARED.match(data)) and not declared[1].lower().startswith(b"utf"):
        name = codecs.lookup(declared[1].decode().lower().replace("windows-31j", "cp932")).name
        "".encode(name)  # refuses those that are not for text, such as `hex`
        return "cp932" if name == "shift_jis" else name  # which has ① and 髙, and a backslash
    return found.removesuffix("-sig")
