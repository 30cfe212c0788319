"""Carry names, numbers, masks and unknown characters through a CTranslate2 model."""

import re
from collections.abc import Sequence
from copy import copy
from unicodedata import category

from sentencepiece import SentencePieceProcessor

from translation.engines.numerals import NUMBER, is_stated
from translation.text.scripts import KANJI, holds_japanese, is_spaced

MASKS = tuple(f"ZQ{number}Z" for number in range(1, 9))
MASK = re.compile(r"ZQ\d+Z")
# A capitalised word that takes this many pieces is a name that the model has hardly met.
UNFAMILIAR_PIECES = 3
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
_LATIN_WORD = rf"[{_LATIN}][{_LATIN}0-9]*(?:[-.&'][{_LATIN}0-9]+)*[+#]*"
_LATIN_PHRASE = re.compile(rf"{_LATIN_WORD}(?: {_LATIN_WORD})*")
_CAPITALISED = re.compile(rf"\b[a-z]?[A-ZÀ-ÖØ-ÞĀ-ɏ][{_LATIN}0-9]+(?:-\d+)*")
_TRANSLATED_ABBREVIATIONS = {"US", "USA", "UK", "UN", "TV", "OK", "AM", "PM", "PC", "HR", "ASAP", "FYI"}
_WORD_OR_CHARACTER = re.compile(rf"[{KANJI}]+|[^\W\d_{KANJI}ぁ-ー]+|\S")
_FINAL_STOP = re.compile(r"[.!?。！？]*$")
# The model reads and writes NFKC, which narrows these.
_FULL_WIDTH = str.maketrans("?!()", "？！（）")

Cargo = tuple[int, int, str]
"""A stretch of the source, and what the translation must have in its place."""


class Shipment:
    """One sentence on its way through the model."""

    def __init__(
        self,
        text: str,
        target: str,
        pieces: SentencePieceProcessor,
        *,
        tagged: bool = False,
        watches: bool = True,
        knows_masks: bool = True,
    ) -> None:
        """Names, numbers and brackets in `tagged` text may be parts of tags, so they are left alone."""
        self._text = text
        self._target = target
        self._tagged = tagged
        self._knows_masks = knows_masks
        self._masked = _apart(
            [
                *((*mask.span(), mask[0]) for mask in MASK.finditer(text)),
                *_unknown(text, pieces),
            ]
        )
        # These read better when the model sees them, so they are masked only once it has lost them.
        is_watched = watches and not tagged
        watched = [*_names(_blanked(text, self._masked), pieces), *_numbers_and_symbols(text)] if is_watched else []
        self._watched = _apart([*self._masked, *watched])[len(self._masked) :]

    @property
    def source(self) -> str:
        """Return what the model is to translate."""
        text = self._text
        for (start, end, _), mask in reversed(list(zip(sorted(self._masked), MASKS, strict=False))):
            text = text[:start] + mask + text[end:]
        return text

    def losses(self, translation: str) -> int:
        return len(self._lost_masks(translation)) + len(self._lost_in_the_open(translation))

    def with_losses_masked(self, translation: str) -> "Shipment":
        """Return the shipment for a second try, in which whatever this translation lost is masked."""
        lost = self._lost_in_the_open(translation)[: max(0, len(MASKS) - len(self._masked))]
        again = copy(self)
        again._masked = self._masked + lost
        again._watched = [cargo for cargo in self._watched if cargo not in lost]
        return again

    def unpack(self, translation: str) -> str:
        """Put back what was masked, once each. Whatever the model still lost goes at the end."""
        waiting = dict(zip(MASKS, (cargo[2] for cargo in sorted(self._masked)), strict=False))
        lost = [cargo[2] for cargo in sorted(self._lost_masks(translation) + self._lost_in_the_open(translation))]
        if not self._knows_masks:
            # Whoever put such a mask in the text sees that it is gone, and tries a shape that this model may copy.
            lost = [literal for literal in lost if not MASK.fullmatch(literal)]
        if is_spaced(self._target):
            translation = re.sub(
                rf"(?<=[A-Za-z0-9])(?={MASK.pattern})|(?<=ZQ\dZ)(?=[A-Za-z0-9]{{2}})", " ", translation
            )
        elif self._target.startswith("ja") and not self._tagged:
            translation = translation.translate(_FULL_WIDTH)
        text = MASK.sub(lambda mask: waiting.pop(mask[0], ""), translation)
        if lost:
            text = _FINAL_STOP.sub(lambda stop: f" {' '.join(lost)}{stop[0]}", text, count=1)
        return " ".join(text.split())

    def _lost_masks(self, translation: str) -> list[Cargo]:
        masked = sorted(self._masked)
        lost = [cargo for cargo, mask in zip(masked, MASKS, strict=False) if mask not in translation]
        return lost + masked[len(MASKS) :]

    def _lost_in_the_open(self, translation: str) -> list[Cargo]:
        prose = MASK.sub(" ", translation)
        return [cargo for cargo in self._watched if not _holds(prose, cargo[2])]


def _holds(translation: str, literal: str) -> bool:
    return (
        is_stated(literal, translation) if NUMBER.fullmatch(literal) else literal.casefold() in translation.casefold()
    )


def _unknown(text: str, pieces: SentencePieceProcessor) -> list[Cargo]:
    """Find each word that has a character outside the vocabulary, whole: half of a name cannot be translated."""
    if pieces.unk_id() not in pieces.encode(text):
        return []
    found: list[Cargo] = []
    for word in _WORD_OR_CHARACTER.finditer(MASK.sub(lambda mask: " " * len(mask[0]), text)):
        # A joiner or a variation selector belongs to the emoji before it.
        follows = bool(found) and found[-1][1] == word.start()
        if pieces.unk_id() in pieces.encode(word[0]) or (follows and category(word[0][0]) in {"Cf", "Mn", "So"}):
            start = found.pop()[0] if follows else word.start()
            found.append((start, word.end(), text[start : word.end()]))
    return found


def _names(text: str, pieces: SentencePieceProcessor) -> list[Cargo]:
    if holds_japanese(text, "ja"):
        return [(*name.span(), name[0]) for name in _LATIN_PHRASE.finditer(text) if len(name[0]) > 1]
    if text.isupper() and " " in text.strip():
        return []
    return [(*word.span(), word[0]) for word in _CAPITALISED.finditer(text) if _is_name(word, pieces)]


def _is_name(word: re.Match[str], pieces: SentencePieceProcessor) -> bool:
    if not (word[0].istitle() and word[0].isalpha()):
        return word[0].removesuffix("s") not in _TRANSLATED_ABBREVIATIONS
    # A capital alone says little at the start of a sentence, so the word must be unfamiliar in lower case too.
    return min(len(pieces.encode(spelling)) for spelling in (word[0], word[0].lower())) >= UNFAMILIAR_PIECES


def _numbers_and_symbols(text: str) -> list[Cargo]:
    numbers = [(*number.span(), number[0]) for number in NUMBER.finditer(text)]
    return numbers + [(at, at + 1, sign) for at, sign in enumerate(text) if category(sign) == "So" and sign != "°"]


def _blanked(text: str, cargo: Sequence[Cargo]) -> str:
    for start, end, _ in cargo:
        text = text[:start] + "\n" * (end - start) + text[end:]
    return text


def _apart(candidates: Sequence[Cargo]) -> list[Cargo]:
    """Drop the candidates that overlap one earlier in the list."""
    kept: list[Cargo] = []
    for cargo in candidates:
        if all(cargo[1] <= other[0] or other[1] <= cargo[0] for other in kept):
            kept.append(cargo)
    return kept
