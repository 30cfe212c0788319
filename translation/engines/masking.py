"""Carry protected spans and computed wording through an engine that knows nothing of them."""

import re
from collections.abc import Generator, Iterator, Sequence
from functools import reduce
from itertools import count, islice, pairwise
from unicodedata import normalize

from translation.text.protected import is_emoji, is_mention, joined_apart
from translation.text.scripts import KANJI, is_spaced
from translation.text.spans import Edit, Span, runs

# Tried in turn. Large engines keep the first shape, and some small ones only the second.
MASK_SHAPES = ("ZQ{}Z", "X{}")
_SPACED_SIGNS = str.maketrans({"、": ", ", "。": ". "})
_NEW_CLAUSE = re.compile(rf"\s+(?!宛|以外|経由|[部課]長|先生|氏)[{KANJI}ァ-ヺおご]")
_CLAUSE_END = re.compile(r"(?:[。.!?！？]|(?:です|ます|ました|でした|ません|ください|ありがとう)[ねよ]?)\s?$")
_TAG = re.compile(r"(?:</?(?!at\b)[A-Za-z][A-Za-z0-9:-]*(?:\s[^<>]*)?/?>)+")

# Yields the strings that it needs translated, is sent their translations, and returns the finished text.
Exchange = Generator[list[str], list[str], str]


def carry(text: str, fixed: Sequence[Edit], target: str) -> Exchange:
    """Translate the text so that each fixed stretch comes through once, as its edit has it."""
    parts = []
    for first, last in pairwise([0, *_breaks(text, fixed), len(text)]):
        held = [Edit(Span(start - first, end - first), new) for (start, end), new in fixed if first <= start < last]
        parts.append((yield from _carry_whole(text[first:last], held, target)))
    return " ".join(part.strip() for part in parts) if len(parts) > 1 else parts[0]


def _carry_whole(text: str, fixed: Sequence[Edit], target: str) -> Exchange:
    new = iter(edit.new for edit in fixed)
    pieces = [
        (next(new) if is_fixed else piece, is_fixed) for piece, is_fixed in runs(text, [span for span, _ in fixed])
    ]
    if not any(_has_words(piece) for piece, is_protected in pieces if not is_protected):
        signs = _SPACED_SIGNS if is_spaced(target) else {}
        return "".join(piece if is_fixed else piece.translate(signs) for piece, is_fixed in pieces).rstrip()
    # An emoji or a tag at either end has no place in the grammar, so the engine need not see it.
    body = [at for at, piece in enumerate(pieces) if not _is_ornament(piece)]
    first, last = body[0], body[-1]
    head, tail = ("".join(piece for piece, _ in side) for side in (pieces[:first], pieces[last + 1 :]))
    pieces = pieces[first : last + 1]
    # A shortcode such as :bow: works only when a space parts it from a word.
    head = head.lstrip() + (" " if head.strip() and (pieces[0][0][0].isspace() or head.endswith(":")) else "")
    tail = (" " if tail.strip() and (pieces[-1][0][-1].isspace() or tail.startswith(":")) else "") + tail.rstrip()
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


def _breaks(text: str, fixed: Sequence[Edit]) -> Iterator[int]:
    """Find where to cut the text so that the engine takes no emoji or addressee for a noun of the next sentence."""
    for (start, end), literal in fixed:
        is_addressee = is_mention(literal) and not text[:start].strip() and _NEW_CLAUSE.match(text, end)
        is_full_stop = is_emoji(literal) and _CLAUSE_END.search(text, max(start - 8, 0), start)
        if (is_addressee or is_full_stop) and text[end:].lstrip()[:1].isalnum():
            yield end


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _is_ornament(piece: tuple[str, bool]) -> bool:
    text, is_protected = piece
    if is_protected:
        return is_emoji(text) or bool(_TAG.fullmatch(text))
    return text.isspace()


def _mask(pieces: Sequence[tuple[str, bool]], shape: str) -> tuple[str, dict[str, str]]:
    prose = normalize("NFKC", "".join(piece for piece, is_protected in pieces if not is_protected)).upper()
    unused = (mask for mask in map(shape.format, count(1)) if mask not in prose)
    spans = [piece for piece, is_protected in pieces if is_protected]
    originals = dict(zip(islice(unused, len(spans)), spans, strict=True))
    masks = iter(originals)
    return "".join(next(masks) if is_protected else piece for piece, is_protected in pieces).strip(), originals


def _unmask(translation: str, originals: dict[str, str]) -> str | None:
    """Put the originals back, or return None unless every mask is there exactly once."""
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
    """Return the original, spaced off from a word that the engine ran into its mask, which would spoil a link."""
    before, after = translation[mask.start() - 1 : mask.start()], translation[mask.end() : mask.end() + 1]
    return reduce(joined_apart, [before, original, after]).removeprefix(before).removesuffix(after)
