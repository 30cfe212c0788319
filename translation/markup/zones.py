"""The paper's markup transformation: the text between tags is translated zone by zone, and the tags are restored."""

from collections.abc import Mapping
from itertools import pairwise

from translation.markup.segment import Segment, Tag


def zones(segment: Segment) -> list[str]:
    """Return the stretches of text before each tag and after the last, with their white space. Some are empty."""
    edges = [0, *(tag.offset for tag in segment.tags), len(segment.text)]
    return [segment.text[start:end] for start, end in pairwise(edges)]


def restored(segment: Segment, translations: Mapping[str, str], needs_spaces: bool) -> Segment:
    """Put the tags back between the translated zones.

    `translations` has every zone, stripped. `needs_spaces` is for a source language that writes none.
    """
    text = ""
    tags: list[Tag] = []
    for zone, tag in zip(zones(segment), [*segment.tags, None], strict=True):
        block = zone.replace(zone.strip(), translations[zone.strip()], 1) if zone.strip() else zone
        if needs_spaces and text[-1:].strip() and block[:1].isalnum():
            _push_openings(tags, len(text))
            text += " "
        text += block
        tags += [tag._replace(offset=len(text))] if tag else []
    return Segment(text, tuple(tags))


def _push_openings(tags: list[Tag], offset: int) -> None:
    """Move the tags that open here past the space about to be added, which belongs outside their pairs."""
    for place in reversed(range(len(tags))):
        if (tags[place].offset, tags[place].role) != (offset, "open"):
            return
        tags[place] = tags[place]._replace(offset=offset + 1)
