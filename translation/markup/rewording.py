"""Keeping a text's tags when its words are changed."""

from translation.markup.chips import placed_chips, plain, role_of, unwrapped
from translation.text.changes import changes


def carried(text: str, rewording: str) -> str:
    """Put a text's chips into a plain rewording of it, in their order, around the words that replaced theirs."""
    inner = unwrapped(text)
    return text[: inner.start] + _carried(inner.of(text), rewording) + text[inner.end :]


def _carried(text: str, rewording: str) -> str:
    pending, pieces, position = placed_chips(text)[::-1], [], 0
    runs = changes(plain(text), rewording)
    for place, (kind, words) in enumerate(runs):
        end = position + len(words)
        if kind == "added":
            is_replacement = place > 0 and runs[place - 1].kind == "removed"
            # Words that are only inserted go outside a pair that ends here.
            while not is_replacement and pending and pending[-1][0] <= position and role_of(pending[-1][1]) == "close":
                pieces.append(pending.pop()[1])
            pieces.append(words)
            continue
        start = position
        while pending and (at := pending[-1][0]) < end:
            if kind == "removed" and at > start and role_of(pending[-1][1]) != "open":
                break  # it follows whatever replaces these words
            if kind == "kept" and at > position:
                pieces.append(words[position - start : at - start])
                position = at
            pieces.append(pending.pop()[1])
        pieces.append(words[position - start :] if kind == "kept" else "")
        position = end
    return "".join([*pieces, *(chip for _, chip in reversed(pending))])
