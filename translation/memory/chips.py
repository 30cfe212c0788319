"""Between a sentence with chips and a memory's segments."""

import re
from collections.abc import Sequence
from uuid import uuid4

from translation.formats.tmx.inline import from_markup
from translation.formats.tmx.segments import from_text, plain_text, split
from translation.markup import chips
from translation.markup.chips import Code

_SEPARATOR = uuid4().hex
# An attribute counts only if a > comes before any <, which puts it inside a tag.
_ATTRIBUTES = re.compile(r""" \w+="[^"]*"(?=[^<>]*>)""")
# The start of a code that has XLIFF's `id` and lacks TMX's `x`.
_XLIFF_CODE = re.compile(r"\A<(ph|it|bpt)(?=[^>]*\sid=)(?![^>]*\sx=)")


class Tagging:
    """One sentence's codes, as TMX spells them."""

    def __init__(self, text: str, codes: Sequence[Code]) -> None:
        self._text, kept = chips.for_translation(text, codes)
        # XLIFF pairs a code with its counterpart by `id`, and TMX by `x`.
        markups = [_XLIFF_CODE.sub(rf'<\1 x="{code.chip.strip("‹/›")}"', code.markup) for code in kept]
        spellings = from_markup(_SEPARATOR.join(markups), []).split(_SEPARATOR) if kept else []
        self.codes = [code._replace(markup=spelling) for code, spelling in zip(kept, spellings, strict=True)]
        self.source = self.segment(self._text)

    def segment(self, text: str) -> str:
        """Write the sentence, or a translation of it, as a TMX segment with these codes in place of its chips."""
        return chips.to_xml(text, self.codes) if self.codes else from_text(text)

    def reused(self, source: str, target: str) -> str:
        """Return a match's target, with a chip for each code that stands where one of ours does in its source."""
        spellings = {code.chip: code.markup for code in self.codes}
        ours = [chip for chip in chips.chips_in(self._text) if len(split(spellings.get(chip, "")).codes) == 1]
        if source != self.source and len(ours) == len(theirs := split(source).codes):
            spellings |= dict(zip(ours, theirs, strict=True))
        target = _in_codes_of(source, target)
        # The longest first, since a line break may also lie inside a code.
        for chip in sorted(spellings, key=lambda chip: -len(spellings[chip])):
            target = target.replace(spellings[chip], chip, 1)
        return chips.parted(plain_text(target), self.codes)


def _in_codes_of(source: str, target: str) -> str:
    """Give a target the codes of its source, since Trados numbers and names them afresh.

    Each becomes the source's with the same `x`, or the only one left.

    A code that holds something else, such as a localised link, is never taken for another.
    """
    unused, pieces = split(source).codes, []
    pairs: dict[str, str] = {}  # the source's `i` by the target's
    for code in split(target).codes:
        alike = [each for each in unused if _ATTRIBUTES.sub("", each) == _ATTRIBUTES.sub("", code)]
        if code.startswith("<ept"):
            found = [each for each in alike if _value(each, "i") == pairs.get(_value(code, "i"), _value(code, "i"))]
        else:
            found = [each for each in alike if each == code or _value(each, "x") == _value(code, "x") != ""]
            found = found or (alike if len(alike) == 1 else [])
        if found:
            unused.remove(found[0])
            pairs |= {_value(code, "i"): _value(found[0], "i")} if code.startswith("<bpt") else {}
        before, _, target = target.partition(code)
        pieces += [before, *found[:1]]
    return "".join([*pieces, target])


def _value(code: str, name: str) -> str:
    return found[1] if (found := re.match(f'[^>]* {name}="([^"]*)"', code)) else ""
