"""What was changed between two versions of a text."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# Whole words where there are spaces between them, and otherwise characters.
_TOKEN = re.compile(r"[0-9A-Za-zÀ-ɏͰ-ԯ]+|.", re.DOTALL)


class Run(NamedTuple):
    kind: Literal["kept", "removed", "added"]
    text: str


def changes(old: str, new: str) -> list[Run]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    runs = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        removed, added = "".join(before[start:end]), "".join(after[new_start:new_end])
        runs += [Run("kept", added)] if tag == "equal" else [Run("removed", removed), Run("added", added)]
    return [run for run in runs if run.text]
