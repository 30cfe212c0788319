"""Whether an edited text still has its tags."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from translation.markup.chips import Code, chips_in, role_of
from translation.markup.codes import half_of, has_fixed_order


class Breach(NamedTuple):
    fault: Literal["lost", "doubled", "unknown", "reversed", "crossed", "reordered"]
    chips: list[str]


def breach_in(text: str, codes: Sequence[Code]) -> Breach | None:
    """Find the first way in which a text misuses its tags.

    Tags may move. Each must stand once, and each pair must open first and cross no other.
    """
    found = chips_in(text)
    counts, numbers = Counter(found), {chip.strip("‹/›") for chip in found}
    codes = [
        code
        for code in codes
        if code.kind != "extra" and (code.kind != "optional" or code.chip.strip("‹/›") in numbers)
    ]
    wanted = [code.chip for code in codes]
    for breach in (
        Breach("unknown", sorted(counts.keys() - set(wanted))),
        Breach("lost", [chip for chip in wanted if chip not in counts]),
        Breach("doubled", [chip for chip in counts if counts[chip] > 1]),
    ):
        if breach.chips:
            return breach
    unclosed: list[str] = []
    for chip in found:
        if role_of(chip) == "open":
            unclosed.append(chip)
        elif role_of(chip) == "close":
            if (opening := chip.replace("/", "")) not in unclosed:
                return Breach("reversed", [opening, chip])
            if (innermost := unclosed.pop()) != opening:
                return Breach("crossed", [opening, innermost])
    fixed = [code.chip for code in codes if has_fixed_order(code.markup)]
    if fixed != sorted(fixed, key=found.index):
        return Breach("reordered", fixed)
    return _reversed_halves(found, codes)


def _reversed_halves(found: list[str], codes: Sequence[Code]) -> Breach | None:
    """Find a code that ends before it begins.

    Codes such as <bpt> and <ept> stand alone where they overlap another pair, and still have an order.
    """
    beginnings = {}
    for code in codes:
        key, ends = half_of(code.markup) if role_of(code.chip) == "alone" else (None, False)
        if key and not ends:
            beginnings[key] = code.chip
        elif key in beginnings and found.index(beginning := beginnings.pop(key)) > found.index(code.chip):
            return Breach("reversed", [beginning, code.chip])
    return None
