"""What was changed between two versions of a text."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from translation.text.scripts import KANA, KANJI

# Spaced scripts differ by the word, which reads better than stray letters. Kana and kanji go one by one. A tag's chip,
# such as ‹/1›, stays whole.
_TOKEN = re.compile(rf"‹[0-9/]+›|[^\W{KANA}{KANJI}ー]+|.", re.DOTALL)


class Run(NamedTuple):
    kind: Literal["kept", "removed", "added"]
    text: str


def changes(old: str, new: str) -> list[Run]:
    """Compare two texts.

    Without the added runs the result joins to the old text, and without the removed to the new.
    """
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    runs = []
    old_position = new_position = 0
    for block in Indel.opcodes(before, after).as_matching_blocks():  # the last is empty, and stands at the end of both
        runs += [
            Run("removed", "".join(before[old_position : block.a])),
            Run("added", "".join(after[new_position : block.b])),
            Run("kept", "".join(before[block.a : block.a + block.size])),
        ]
        old_position, new_position = block.a + block.size, block.b + block.size
    return [run for run in runs if run.text]
