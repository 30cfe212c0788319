"""The evidence that a gap in the translation is the place for a tag that stands alone."""

import numpy as np

from translation.markup.projection.alignment import Alignment
from translation.markup.projection.signals import CLOSERS, HEFT, OPENERS, STOPS, Signals, among
from translation.markup.projection.wording import Kind


def point_signals(alignment: Alignment, gap: int) -> Signals:
    """Describe each gap of the translation as a place for the lone tag that stands in this gap of the source."""
    source, target = alignment.source, alignment.target
    links = np.pad(alignment.links, ((2, 2), (1, 1)))
    previous, following = links[gap + 1], links[gap + 2]
    near = links[gap : gap + 4].sum(0)
    weighted = alignment.links * HEFT[target.kinds]
    in_order = np.append(0, np.cumsum(weighted[:gap].sum(0) - weighted[gap:].sum(0)))
    before, after = target.kinds_before, target.kinds_after
    place = source.gaps[gap].start / len(source.text)
    widths = np.array([each.end - each.start for each in target.gaps])
    is_hole = len(source.gaps[gap].of(source.text)) > 1
    opens, closes = among(["", *target.folded], OPENERS), among([*target.folded, ""], CLOSERS + STOPS)
    order = "across" if source.is_japanese != target.is_japanese else "along"
    script = "Japanese" if target.is_japanese else "other"
    return {
        f"{order}: after the same word": previous[:-1],
        f"{order}: before the same word": following[1:],
        f"{order}: swapped neighbours": previous[1:] + following[:-1],
        f"{order}: same company": near[:-1] + near[1:],
        f"{order}: links crossed": np.log1p(in_order.max() - in_order),
        f"{order}: moved": abs(np.array(target.gaps)[:, 0] / len(target.text) - place),
        f"{order}: spaced alike": target.spaced == source.spaced[gap],
        f"{order}: after the same kind": before == source.kinds_before[gap],
        f"{order}: before the same kind": after == source.kinds_after[gap],
        f"{script}: before a small word": after == Kind.SMALL,
        f"{script}: after a small word": before == Kind.SMALL,
        f"{script}: between names": (before == Kind.NAME) & (after == Kind.NAME),
        # What the words leave open when a placeholder is taken out of them.
        f"{script}: small word with no host": (after == Kind.SMALL) & (before >= Kind.MARK),
        f"{script}: small words meet": (after == Kind.SMALL) & (before == Kind.SMALL),
        "double space": widths > 1,
        "empty brackets": opens & closes,
        "space before a stop": (widths > 0) & closes,
        "hole, and no space": (widths == 0) & is_hole & (not target.is_japanese),
        "an end of the text": (before == Kind.EDGE) | (after == Kind.EDGE),
    }
