"""Whether a line break fell inside a sentence, in a language other than Japanese."""

import re

from translation.text.english import ENGLISH
from translation.text.sentences import opens_sentence

# Mail programs wrap at 60 to 80 columns.
WRAP_COLUMNS = range(56, 84)
NARROWEST_WRAP = 36

_FIELD = re.compile(r"[^\W\d][\w-]*(?: [\w-]+)?:\s")
_GREETING = re.compile(r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))\b[^,]{0,40},|\S+,", re.IGNORECASE)
_CLOSED = re.compile(r"[.!?:。！？：…\U0001f000-\U0001faff\u2600-\u27bf\ufe0f][\"'”’)」』）]*$")
_DANGLING = re.compile(r"\b(?:a|an|the|my|your|our|their|of|to|for|with|from|by|at|and|or|but|than|because|if)$")


def breaks_sentence(line: str, following: str, columns: int, widest: int, is_item: bool) -> bool:
    """Tell whether the break after a line fell inside a sentence.

    `columns` is the width of the line, and `widest` that of the widest in its paragraph that may be wrapped.
    """
    first, last = following.split()[0], line.split()[-1]
    if _GREETING.fullmatch(line) or (_FIELD.match(following) and first[0].isupper() and not _DANGLING.search(line)):
        return False
    is_full = columns < WRAP_COLUMNS.stop and columns + 1 + len(first) > min(widest, WRAP_COLUMNS.stop - 4)
    if _CLOSED.search(last):
        # The full stop may be an abbreviation's, which splitting into sentences will tell.
        return last[-1] != ":" and (is_full or last[:-1].casefold() in ENGLISH["titles"])
    if first[0].islower() and not is_item:
        return is_full or columns >= NARROWEST_WRAP or last[-1] == "," or bool(_DANGLING.search(line))
    if _DANGLING.search(line):
        return not is_item or columns >= NARROWEST_WRAP
    return is_full and ((first.startswith("I") and not first[1:2].isalpha()) or not opens_sentence(following))
