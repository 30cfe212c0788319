"""A text as someone typed it, with chips for its sentence's tags."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from translation.errors import UserError
from translation.markup import chips
from translation.markup.breaches import breach_in
from translation.text.scripts import is_spaced

BREACHES = {
    "lost": _("These tags are missing: %(chips)s. Tags can be moved, but not removed."),
    "doubled": _("These tags stand more than once: %(chips)s."),
    "unknown": _("These tags do not belong here: %(chips)s."),
    "reversed": _("This pair of tags closes before it opens: %(chips)s."),
    "reordered": _("The file says that these tags must stay in this order: %(chips)s."),
    "crossed": _("These pairs of tags overlap: %(chips)s. One must lie wholly inside or outside the other."),
}


class Wording(NamedTuple):
    text: str
    tagged: str  # empty if there are no tags


def wording(typed: str, codes: Sequence[chips.Code]) -> Wording:
    return Wording(chips.plain(typed), typed) if codes else Wording(typed, "")


def checked(typed: str, codes: Sequence[chips.Code]) -> Wording:
    if codes and (breach := breach_in(typed, codes)):
        raise UserError(BREACHES[breach.fault] % {"chips": " ".join(breach.chips)})
    found = wording(chips.parted(typed, codes), codes)
    if not found.text.strip():
        raise UserError(_("A sentence cannot be empty."))
    return found


def one_line(text: str, language: str) -> str:
    """Join a text's lines, since a break would change the layout of the file that the sentence goes back into."""
    return (" " if is_spaced(language) else "").join(filter(None, map(str.strip, text.splitlines())))
