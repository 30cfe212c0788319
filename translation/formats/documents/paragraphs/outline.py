"""A document's structure as a reader sees it: headings, lists, tables and links, whatever its format."""

import re
from typing import Literal, NamedTuple

from translation.formats.documents.paragraphs.pieces import Piece
from translation.text.protected import PATTERNS

_SAFE_LINK = re.compile(r"(?:https?://|mailto:|tel:)", re.IGNORECASE)
_ADDRESS = re.compile(f"({PATTERNS['url']})", re.ASCII)


class Cell(NamedTuple):
    table: int  # the same for all the cells of one table
    row: int
    column: int  # how many cells stand before it in its row
    is_header: bool = False
    width: int = 1  # in columns


class Role(NamedTuple):
    """What a paragraph is. A `hidden` one, such as a comment or a picture's description, is in no outline.

    An `aside` was not meant for an audience: speaker notes, a hidden slide, or a paragraph with hidden text.
    """

    kind: Literal["paragraph", "heading", "bullet", "number", "quote", "code", "note", "aside", "hidden"] = "paragraph"
    level: int = 0  # of a heading or of an item in a list, from 1
    cell: Cell | None = None
    number: int | None = None  # of an item in a numbered list, as the file counts it
    item: int | None = None  # the same for all the paragraphs of one item, in a format where it can have several


class Run(NamedTuple):
    text: str  # a line feed is a line break
    link: str  # empty unless it leads to the web, to mail or to a telephone
    emphasis: frozenset[str]  # by HTML's names: b, i, u, s, sub, sup, mark, code
    sentence: int | None  # with its block's place, the `start` of the sentence that it belongs to


class Block(NamedTuple):
    role: Role
    place: int  # that of the passage whose sentences it shows
    runs: list[Run]


HIDDEN = Role("hidden")
UNSEEN = "vanish"  # the emphasis of hidden text, by Word's name for it


def list_item(level: int, number: int | None, cell: Cell | None = None) -> Role:
    """Gives the role of an item in a list. One with no number has a bullet."""
    return Role("bullet" if number is None else "number", level, cell, number)


def stated_number(text: str | None, otherwise: int) -> int:
    """Reads the number at which a file says that a list starts or goes on."""
    return int(text) if text and re.fullmatch("-?[0-9]{1,9}", text) else otherwise


def runs_of(pieces: list[Piece]) -> list[Run]:
    runs: list[Run] = []
    for piece in pieces:
        around = [*piece.wrappers, *([piece.style] if piece.style else [])]
        link = next((each.link for each in reversed(around) if _SAFE_LINK.match(each.link)), "")
        emphasis = frozenset[str]().union(*(each.emphasis for each in around)) - {"a"}
        text = " " if piece.text and piece.kind in ("wrap", "end") else piece.text
        if piece.kind == "literal" and text.startswith("`"):
            text, emphasis = text.strip("`"), emphasis | {"code"}
        run = Run(text, link, emphasis, piece.sentence)
        if runs and runs[-1][1:] == run[1:]:
            runs[-1] = run._replace(text=runs[-1].text + text)
        elif text:
            runs.append(run)
    return runs if any(run.text.strip() for run in runs) else []


def with_addresses_linked(runs: list[Run]) -> list[Run]:
    """Makes a link of each web address that was only typed."""
    linked = []
    for run in runs:
        for at, text in enumerate([run.text] if run.link or "code" in run.emphasis else _ADDRESS.split(run.text)):
            link = f"https://{text}" if text.startswith("www.") else text
            linked += [run._replace(text=text, link=link if at % 2 and _SAFE_LINK.match(link) else run.link)] * bool(
                text
            )
    return linked
