"""Which runs of a paragraph look the same. Word and PowerPoint cut text into runs for many reasons that nobody sees."""

import re
from collections import Counter
from collections.abc import Callable
from locale import normalize
from typing import Any, NamedTuple

from translation.formats.documents.paragraphs.outline import UNSEEN
from translation.formats.documents.paragraphs.pieces import WORDS, Piece, Wrapper

LATIN_FONT, ASIAN_FONT = "latin font", "asian font"
_EMPHASES = ("a", "b", "i", "u", "s", "sub", "sup", "mark")
_SEEN_ON_A_SPACE = ("a", "u", "s", "mark", "shd", "bdr")
_LATIN, _ASIAN = re.compile("[A-Za-zÀ-ɏ\ue000-\uf8ff]"), re.compile("[\u3041-\u9fff\uf900-\uffef]")


class Look(NamedTuple):
    """How a run looks."""

    properties: Any  # the run's own element for them, if it has one
    seen: frozenset[tuple[str, str]]  # those that can be seen, by HTML's names where it has them


def with_styles(pieces: list[Piece], look_of: Callable[[Piece], Look]) -> list[Piece]:
    """Gives each piece of text the paragraph's commonest style that would show it no differently."""
    looks = {at: look_of(piece) for at, piece in enumerate(pieces) if piece.kind in WORDS}
    if len(looks) < 2:  # most paragraphs and cells
        return [piece._replace(style=_style(looks[at])) if at in looks else piece for at, piece in enumerate(pieces)]
    lengths: Counter[frozenset[tuple[str, str]]] = Counter()
    for at, look in looks.items():
        lengths[look.seen] += len(pieces[at].text.strip())
    styles = {look.seen: _style(look) for look in reversed(looks.values())}
    commonest, styled = [seen for seen, _ in lengths.most_common()], list(pieces)
    for at, look in looks.items():
        sides = [looks[side].seen for side in (at - 1, at + 1) if side in looks]
        candidates = sides[:1] if len(sides) == 2 and sides[0] == sides[1] else []
        seen = next(each for each in candidates + commonest if _look_alike(each, look.seen, pieces[at].text))
        styled[at] = pieces[at]._replace(style=styles[seen])
    return styled


def office_language(language: str) -> str:
    """Office wants a region, as in `en-US`, before it will check spelling."""
    return language if "-" in language else normalize(language).partition(".")[0].replace("_", "-")


def _look_alike(one: frozenset[tuple[str, str]], other: frozenset[tuple[str, str]], text: str) -> bool:
    differences = {name for name, _ in one ^ other}
    if not text.strip():
        return differences.isdisjoint(_SEEN_ON_A_SPACE)
    fonts = {LATIN_FONT: _LATIN, ASIAN_FONT: _ASIAN}
    return all(name in fonts and not fonts[name].search(text) for name in differences)


def _style(look: Look) -> Wrapper:
    seen = dict(look.seen)
    names = [name for name in _EMPHASES if name in seen] or ["font"]
    labels = "".join(f"<{name}>" for name in names), "".join(f"</{name}>" for name in reversed(names))
    emphasis = frozenset(seen.keys() & {*_EMPHASES, UNSEEN})
    return Wrapper(labels, look.properties, link=seen.get("a", ""), emphasis=emphasis, is_style=True)
