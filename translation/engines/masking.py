"""Carrying protected spans through an engine that knows nothing of them."""

import re
from collections.abc import Generator, Sequence
from functools import reduce
from itertools import count, islice
from unicodedata import normalize

from translation.text.protected import joined_apart
from translation.text.scripts import is_spaced
from translation.text.spans import Span, runs

# Tried in turn. Large engines keep the first shape, and some small ones only the second.
MASK_SHAPES = ("ZQ{}Z", "X{}")

# Yields the strings that it needs translated, is sent their translations, and returns the finished text.
Exchange = Generator[list[str], list[str], str]


def carry(text: str, protected: Sequence[Span], target: str) -> Exchange:
    """Translate the text so that each protected span comes through once, unchanged."""
    pieces = runs(text, protected)
    if not any(_has_words(piece) for piece, is_protected in pieces if not is_protected):
        return text
    # An emoji or a closing tag at either end has no place in the grammar, so the engine need not see it.
    head = pieces.pop(0)[0] if _is_ornament(pieces[0]) else ""
    tail = pieces.pop()[0] if _is_ornament(pieces[-1]) else ""
    for shape in MASK_SHAPES:
        masked, originals = _mask(pieces, shape)
        [translation] = yield [masked]
        if (restored := _unmask(translation, originals)) is not None:
            return head + restored + tail
    # The engine loses every mask: translate around the spans. It reads worse, but nothing is lost.
    prose = [piece.strip() for piece, is_protected in pieces if not is_protected and _has_words(piece)]
    translations = dict(zip(prose, (yield prose), strict=True))
    parts = [
        piece if is_protected else translations.get(piece.strip(), piece.strip()) for piece, is_protected in pieces
    ]
    return head + (" ".join(filter(None, parts)) if is_spaced(target) else reduce(joined_apart, parts)) + tail


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _is_ornament(piece: tuple[str, bool]) -> bool:
    text, is_protected = piece
    return is_protected and (not _has_words(text) or (text.startswith("<") and text.endswith(">")))


def _mask(pieces: Sequence[tuple[str, bool]], shape: str) -> tuple[str, dict[str, str]]:
    prose = normalize("NFKC", "".join(piece for piece, is_protected in pieces if not is_protected)).upper()
    unused = (mask for mask in map(shape.format, count(1)) if mask not in prose)
    spans = [piece for piece, is_protected in pieces if is_protected]
    originals = dict(zip(islice(unused, len(spans)), spans, strict=True))
    masks = iter(originals)
    return "".join(next(masks) if is_protected else piece for piece, is_protected in pieces).strip(), originals


def _unmask(translation: str, originals: dict[str, str]) -> str | None:
    """None unless every mask is there exactly once."""
    if not originals:
        return translation
    pattern = re.compile("|".join(map(_loosely, originals)), re.IGNORECASE)

    def mask_of(match: re.Match[str]) -> str:
        return normalize("NFKC", match[0]).replace(" ", "").upper()

    if sorted(map(mask_of, pattern.finditer(translation))) != sorted(originals):
        return None
    return pattern.sub(lambda match: _apart(translation, match, originals[mask_of(match)]), translation)


def _loosely(mask: str) -> str:
    """Engines respace a mask, or write it in full width."""
    characters = " ?".join(f"[{character}{chr(ord(character) + 0xFEE0)}]" for character in mask)
    return rf"(?<![A-Za-z]){characters}(?!\d)" if mask[-1].isdigit() else characters


def _apart(translation: str, mask: re.Match[str], original: str) -> str:
    """The original, spaced off from a word that the engine ran into its mask, which would spoil a link."""
    before, after = translation[mask.start() - 1 : mask.start()], translation[mask.end() : mask.end() + 1]
    return reduce(joined_apart, [before, original, after]).removeprefix(before).removesuffix(after)
