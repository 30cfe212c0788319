"""What TMX's and XLIFF's inline codes mean."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence

_BEGINNINGS = {"bpt": "ept", "bx": "ex", "sc": "ec", "sm": "em"}
_LINKS = ("rid", "i", "startRef", "id")  # the first of these that a code has names its pair
_PH_ATTRIBUTES = {"x", "type", "assoc", "id", "ctype", "ts", "crc", "xid", "equiv-text"}
_NAME = re.compile(r"</?([^\s/>]+)")
# A name and its quoted value. The last branch swallows all after the start tag, so content is not read as attributes.
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')|>.*""", re.DOTALL)
# A start tag or an end tag, but not one that closes itself.
_NATIVE_TAG = re.compile(r"<(/?)([^\s/<>]+)[^<>]*(?<!/)>")
# Plain words, which mark a <ph> as DITA's phrase and not as a code.
_PROSE = re.compile(r"[^\W\d_][\w .,'’/-]*")
# <br> or <lb>, bare or escaped inside a code, or a code whose type is a line break.
_LINE_BREAK = re.compile(r"""(?:<|&lt;)(?:br|lb)\b|type=["']lb["']""", re.IGNORECASE)

Key = tuple[str, str]


def name_of(markup: str) -> str:
    return match[1] if (match := _NAME.match(markup)) else ""


def holds_native_code(start_tag: str, content: str) -> bool:
    """Tell whether an element's content is another format's markup, and so no part of the text."""
    name = name_of(start_tag)
    if name != "ph":
        return name in ("bpt", "ept", "it", "ut")
    # DITA has a <ph> too, which marks a phrase.
    attributes = _attributes(start_tag).keys()
    return bool(attributes & _PH_ATTRIBUTES) if attributes else not _PROSE.fullmatch(content)


def is_line_break(markup: str) -> bool:
    return bool(_LINE_BREAK.search(markup))


def has_fixed_order(markup: str) -> bool:
    """Tell whether XLIFF 2.0 forbids this code to change places with the others so marked."""
    return "canReorder" in markup and _attributes(markup).get("canReorder") in ("no", "firstNo")


def is_placeholder(markup: str) -> bool:
    """Tell whether a tag that stands alone is a code that may be shown as a word, such as a name or a number."""
    return name_of(markup) in ("x", "ph") and not is_line_break(markup) and half_of(markup)[0] is None


def code_pairs(markups: Sequence[str]) -> dict[int, int]:
    """Map the index of each code that ends a stretch, as <ept> does, to that of the one that begins it."""
    waiting: dict[Key | None, list[int]] = defaultdict(list)
    pairs = {}
    for index, markup in enumerate(markups):
        key, ends = half_of(markup)
        if not ends:
            waiting[key].append(index)
        elif waiting[key]:
            pairs[index] = waiting[key].pop()
    return pairs


def half_of(markup: str) -> tuple[Key | None, bool]:
    """Return what a code shares with its other half, if it can have one, and whether it is the second."""
    name = name_of(markup)
    if name in _BEGINNINGS or name in _BEGINNINGS.values():
        attributes = _attributes(markup)
        link = next((attributes[link] for link in _LINKS if link in attributes), "")
        return (_BEGINNINGS.get(name, name), link), name not in _BEGINNINGS
    # Older tools write a pair as two <ph>, <it> or <ut> codes, and only the native code shows it.
    native = _NATIVE_TAG.fullmatch(html.unescape(markup.partition(">")[2].rpartition("<")[0]).strip())
    return (("native", native[2]), bool(native[1])) if native else (None, False)


def _attributes(markup: str) -> dict[str, str]:
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(markup) if name}
