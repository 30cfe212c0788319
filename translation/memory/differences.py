"""What to change in a match's source to make it the query."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from translation.text.scripts import KANA, KANJI

# Spaced scripts differ by the word, which reads better than stray letters. Kana and kanji go one by one.
_TOKEN = re.compile(rf"[^\W{KANA}{KANJI}ー]+|.", re.DOTALL)


class Difference(NamedTuple):
    kind: Literal["same", "removed", "added"]  # removed: only in the match; added: only in the query
    text: str


def differences(query: str, source: str) -> list[Difference]:
    """Of two plain texts. Without the added pieces they join to the source, and without the removed to the query."""
    old, new = _TOKEN.findall(source), _TOKEN.findall(query)
    pieces = []
    old_position = new_position = 0
    for block in Indel.opcodes(old, new).as_matching_blocks():  # the last is empty, and stands at the end of both
        pieces += [
            Difference("removed", "".join(old[old_position : block.a])),
            Difference("added", "".join(new[new_position : block.b])),
            Difference("same", "".join(old[block.a : block.a + block.size])),
        ]
        old_position, new_position = block.a + block.size, block.b + block.size
    return [piece for piece in pieces if piece.text]
