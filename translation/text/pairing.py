"""Matching a message with a translation of it that was made elsewhere."""

import re
from collections.abc import Sequence

from translation.text.message import Sentence, find_sentences
from translation.text.protected import Protector

Group = list[Sentence]

# From the widest to the narrowest: a blank line, a line break, any sentence's end.
_BREAKS = [re.compile(r"\n[\s>]*\n"), re.compile(r"\n"), re.compile("")]


def pair_up(
    message: str, translation: str, protector: Protector, language: str = "ja", target: str = "en"
) -> list[tuple[Sentence, str]]:
    """Pair the smallest units that both texts have equally many of. A wrong guess would flag a right translation."""
    ours, theirs = find_sentences(message, protector, language), find_sentences(translation, protector, target)
    pairs = [(ours, theirs)] if ours else []
    for pattern in _BREAKS:
        finer: list[tuple[Group, Group]] = []
        for ours, theirs in pairs:
            left, right = _split(ours, message, pattern), _split(theirs, translation, pattern)
            finer += zip(left, right, strict=True) if len(left) == len(right) else [(ours, theirs)]
        pairs = finer
    return [(Sentence.joining(ours, language), Sentence.joining(theirs, target).text) for ours, theirs in pairs]


def _split(sentences: Sequence[Sentence], text: str, pattern: re.Pattern[str]) -> list[Group]:
    groups: list[Group] = []
    for sentence in sentences:
        if not groups or pattern.search(text, groups[-1][-1].span.end, sentence.span.start):
            groups.append([])
        groups[-1].append(sentence)
    return groups
