"""Cut a text into stretches that a sentence-level model can take."""

import re
from collections.abc import Callable

from translation.engines.carrying import MASK
from translation.text.sentences import split_sentences

# Where to cut a sentence that is too long, best first.
_BREAKS = [
    re.compile(pattern)
    for pattern in (
        r"。[」』)]*|[.!?][\"”)]* (?=[\"“]?[A-Z])|; ",
        r"(?:[がてしりきめ]|ので|から|けど|ため)、|, (?=(?:and|but|so|which|while|because|as)\b)",
        r"、|, ",
        r" |(?<=[ぁ-ん])(?=[^ぁ-ん])",
    )
]
# A cut nearer an end than this share of the length would leave a scrap.
MARGIN = 0.2


def chunks(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Split a text into sentences, and cut any that does not fit near its middle until the parts do."""
    sentences = (line[span.start : span.end] for line in text.splitlines() for span in split_sentences(line))
    return [chunk for sentence in sentences for chunk in _halved(sentence, fits)]


def _halved(text: str, fits: Callable[[str], bool]) -> list[str]:
    if len(text) < 2 or fits(text):
        return [text] if text else []
    cut = best_cut(text)
    return _halved(text[:cut].rstrip(), fits) + _halved(text[cut:].lstrip(), fits)


def best_cut(text: str) -> int:
    middle = len(text) // 2
    for pattern in _BREAKS:
        cuts = [found.end() for found in pattern.finditer(text) if MARGIN < found.end() / len(text) < 1 - MARGIN]
        if cuts:
            return min(cuts, key=lambda cut: abs(cut - middle))
    for mask in MASK.finditer(text):
        if mask.start() < middle < mask.end() and mask[0] != text:
            return mask.start() or mask.end()
    return middle
