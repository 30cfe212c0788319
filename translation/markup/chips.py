"""Tags as people edit them: short chips in the text, `‹1›bold‹/1›` and `‹2/›`, each standing for a code."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Literal, NamedTuple

from translation.markup.segment import Role, Segment, Tag, escaped
from translation.text.scripts import is_japanese
from translation.text.spans import Span

# ‹1› opens a pair, ‹/1› closes it, and ‹2/› stands alone.
CHIP = r"‹(?:/?[0-9]+|[0-9]+/)›"
_CHIP = re.compile(f"({CHIP})")
# One pair around everything but lone chips. The second group is what it holds.
_WRAPPED = re.compile(r"(?:‹[0-9]+/›)*‹([0-9]+)›(.*)‹/\1›(?:‹[0-9]+/›)*", re.DOTALL)

# A break parts the words on its two sides. A mark, such as a tracked change or a comment, is not carried into a
# translation. An extra is a tag that only a file's own translation has: the source may not hold it, and in a
# translation it is optional.
Kind = Literal["", "break", "mark", "extra", "optional"]


class Code(NamedTuple):
    chip: str
    markup: str
    kind: Kind = ""


def chipped(segment: Segment, kinds: Mapping[int, Kind] | None = None) -> tuple[str, list[Code]]:
    """Return the text with a chip for each tag, and their codes. `kinds` is by a tag's place."""
    chips = numbered([tag.role for tag in segment.tags])
    codes = [
        Code(chip, tag.markup, kinds.get(place, "") if kinds else "")
        for place, (chip, tag) in enumerate(zip(chips, segment.tags, strict=True))
    ]
    return _with_chips(segment, chips), codes


def numbered(roles: Iterable[Role]) -> list[str]:
    """Return the chips of a row of tags whose pairs nest."""
    number, chips = 0, []
    unclosed: list[int] = []
    for role in roles:
        if role == "close":
            chips.append(f"‹/{unclosed.pop()}›")
        elif role == "open":
            unclosed.append(number := number + 1)
            chips.append(f"‹{number}›")
        else:
            chips.append(f"‹{(number := number + 1)}/›")
    return chips


def plain(text: str) -> str:
    return _CHIP.sub("", text)


def masked(text: str, filler: Callable[[str], str]) -> str:
    """Replace each character of the chips with the filler, so that every offset stays as it was."""
    return _CHIP.sub(lambda chip: filler(chip[0]) * len(chip[0]), text)


def unwrapped(text: str) -> Span:
    """Return the span inside any pairs of chips that hold all the words."""
    inner = Span(0, len(text))
    while wrapped := _WRAPPED.fullmatch(text, *inner):
        inner = Span(*wrapped.span(2))
    return inner


def chips_in(text: str) -> list[str]:
    return _CHIP.findall(text)


def for_translation(text: str, codes: Sequence[Code]) -> tuple[str, list[Code]]:
    """Return the text and its codes without the marks, which a translation does not carry."""
    marks = {code.chip for code in codes if code.kind == "mark"}
    kept = [each._replace(kind="optional") if each.kind == "extra" else each for each in codes if each.kind != "mark"]
    return _CHIP.sub(lambda chip: "" if chip[0] in marks else chip[0], text) if marks else text, kept


def with_extras(codes: Sequence[Code], theirs: Sequence[Code]) -> list[Code]:
    """Return a source's codes, and after them an extra for each tag of its translation that has no counterpart."""
    found, unused = list(codes), [code for code in codes if code.kind != "mark"]
    numbers = count(1 + sum(role_of(code.chip) != "close" for code in codes))
    renumbered: dict[str, int] = {}
    for code in theirs:
        role, number = role_of(code.chip), code.chip.strip("‹/›")
        if role != "close" and not code.markup.isspace():
            if counterpart := _counterpart(code.markup, [each for each in unused if role_of(each.chip) == role]):
                unused.remove(counterpart)
            else:
                renumbered[number] = next(numbers)
        if number in renumbered:
            found.append(Code(code.chip.replace(number, str(renumbered[number])), code.markup, "extra"))
    return found


def parted(text: str, codes: Sequence[Code]) -> str:
    """Add a space after each break that two words would otherwise close up on. `to_xml` takes it out again."""
    for code in codes:
        if code.kind != "break":
            continue
        before, chip, after = text.partition(code.chip)
        sides = plain(before)[-1:], plain(after)[:1]
        if all(side.strip() and not is_japanese(side) and side not in "。、" for side in sides):
            text = f"{before}{chip} {after}"
    return text


def to_xml(text: str, codes: Sequence[Code]) -> str:
    markups = {code.chip: code.markup for code in codes}
    for code in codes:
        if code.kind == "break":
            text = text.replace(f"{code.chip} ", code.chip)
    return "".join([markups.get(piece) or escaped(piece) for piece in _CHIP.split(text) if piece])


def to_segment(text: str, codes: Sequence[Code]) -> Segment:
    markups = {code.chip: code.markup for code in codes}
    return Segment(plain(text), tuple(Tag(offset, markups[chip], role_of(chip)) for offset, chip in placed_chips(text)))


def from_segment(segment: Segment, codes: Sequence[Code]) -> str:
    """Write a translation with the chips of its source. A tag that the source lacks is left out."""
    unused, chips = list(codes), []
    unclosed: list[str] = []
    for tag in segment.tags:
        if tag.role == "close":
            chips.append(unclosed.pop())
            continue
        code = _counterpart(tag.markup, [code for code in unused if role_of(code.chip) == tag.role])
        chips.append(code.chip if code else "")
        unused = [each for each in unused if each is not code]
        if tag.role == "open":
            unclosed.append(chips[-1].replace("‹", "‹/"))
    return _with_chips(segment, chips)


def role_of(chip: str) -> Role:
    return "close" if chip[1] == "/" else "alone" if chip[-2] == "/" else "open"


def placed_chips(text: str) -> list[tuple[int, str]]:
    """Return each chip's offset in the plain text, and the chip."""
    placed, taken = [], 0
    for chip in _CHIP.finditer(text):
        placed.append((chip.start() - taken, chip[0]))
        taken += len(chip[0])
    return placed


def _with_chips(segment: Segment, chips: Sequence[str]) -> str:
    text, start = "", 0
    for tag, chip in zip(segment.tags, chips, strict=True):
        text, start = text + segment.text[start : tag.offset] + chip, tag.offset
    return text + segment.text[start:]


def _counterpart(markup: str, codes: Sequence[Code]) -> Code | None:
    """Find the same code, or else one with the same id, or else one that holds the same native code."""
    for likeness in (str, _identity, _native_code):
        if wanted := likeness(markup):
            for code in codes:
                if likeness(code.markup) == wanted:
                    return code
    return None


def _native_code(markup: str) -> str:
    return markup.partition(">")[2].rpartition("<")[0]


def _identity(markup: str) -> str:
    """Return what a code and its counterpart in a translation share, when a tool has numbered or localised the rest."""
    found = re.match(r"""<([\w:]+)[^>]*?\s(?:id|x)=["']([^"']*)""", markup)
    return f"{found[1]} {found[2]}" if found else re.sub(r"""\s(?:i|rid)=["'][^"']*["']""", "", markup)
