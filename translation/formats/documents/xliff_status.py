"""A segment's status, as XLIFF itself, Trados and memoQ each record it."""

from collections.abc import Iterator
from typing import NamedTuple

from translation.formats.documents.base import Standing
from translation.formats.documents.xml_file import Edit, Node, XmlFile


class _Terms(NamedTuple):
    state: str  # XLIFF 1.2
    qualifier: str
    state_2: str  # XLIFF 2.0
    sub_state: str
    conf: str  # Trados
    origin: str
    status: str  # memoQ


_TERMS: dict[Standing | None, _Terms] = {
    "machine": _Terms(
        "needs-review-translation", "mt-suggestion", "initial", "orikaeshi:mt", "Draft", "mt", "MachineTranslated"
    ),
    "memory": _Terms(
        "needs-review-translation", "leveraged-tm", "initial", "orikaeshi:tm", "Draft", "tm", "PreTranslated"
    ),
    "corrected": _Terms("translated", "", "translated", "", "Translated", "interactive", "ManuallyConfirmed"),
    "approved": _Terms("signed-off", "", "reviewed", "", "ApprovedTranslation", "interactive", "Proofread"),
    "outdated": _Terms("needs-review-translation", "", "initial", "", "Draft", "interactive", "PartiallyEdited"),
}
_APPROVED = {"reviewed", "signed-off", "final", "ApprovedTranslation", "ApprovedSignOff", "Proofread"}
_CONFIRMED = _APPROVED | {"translated", "Translated", "ManuallyConfirmed", "Reviewer1Confirmed"}
_UNTRANSLATED = {"new", "needs-translation"}
_MATCH_DETAILS = ["origin-system", "percent", "text-match", "struct-match"]
_LOCKED = {"true", "locked", "yes"}
_STATUS_ATTRIBUTES = {"state", "state-qualifier", "subState", "conf", "origin", "status"}
_MACHINE = {"mt-suggestion", "leveraged-mt", "orikaeshi:mt", "mt", "nmt", "MachineTranslated"}


class Change(NamedTuple):
    """This is what has happened to a segment, or to a whole unit, since the file was read."""

    standing: Standing | None
    has_new_text: bool  # in its source or its target

    def keeps(self, status: str) -> bool:
        """Tell whether the file's own status stands. An approval adds nothing to one that is as high already."""
        return not self.has_new_text and self.standing == "approved" and status in _APPROVED


class Status:
    """What a file says of a segment. The holder is a `trans-unit` or a `segment`.

    Trados keeps it in `seg-defs`, by the segment's `mid`. With no `mid`, it is that of all the holder's segments.
    """

    __slots__ = ("_defined", "is_confirmed", "is_locked", "is_machine", "is_untranslated")

    def __init__(self, holder: Node, target: Node | None, definitions: Node | None, mid: str | None) -> None:
        self._defined: list[Node] = []
        if definitions:
            wanted = mid and mid.replace("_x0020_", " ")
            self._defined = [seg for seg in definitions.children("seg") if wanted in (None, seg.get("id"))]
        self.is_locked, values = False, set()
        for node in (holder, target, *self._defined):
            for name, value in node.unprefixed.items() if node else ():
                if name in _STATUS_ATTRIBUTES:
                    values.add(value)
                elif name == "locked" and value in _LOCKED and node is not target:
                    self.is_locked = True
        self.is_confirmed = holder.get("approved") == "yes" or not _CONFIRMED.isdisjoint(values)
        # The file says that whatever its target holds is not a translation yet.
        self.is_untranslated = not self.is_confirmed and not _UNTRANSLATED.isdisjoint(values)
        self.is_machine = not self.is_confirmed and not _MACHINE.isdisjoint(values)

    def segment_edits(self, file: XmlFile, change: Change) -> Iterator[Edit]:
        """Yield the edits to what Trados records of the segment."""
        if not (terms := _TERMS.get(change.standing)):
            return
        attributes = {"conf": terms.conf}
        if change.has_new_text:  # so it is no longer the match that it was
            attributes |= {"origin": terms.origin} | dict.fromkeys(_MATCH_DETAILS, "")
        kept = [seg for seg in self._defined if change.keeps(seg.get("conf"))]
        yield from (file.with_attributes(seg, attributes) for seg in self._defined if seg not in kept)


def holder_edits(file: XmlFile, holder: Node, change: Change) -> Iterator[Edit]:
    """Yield the edits to the status on a `segment` of XLIFF 2.0, or on a `trans-unit`."""
    if not (terms := _TERMS.get(change.standing)) or change.keeps(holder.get("state") or holder.get("status")):
        return
    is_approved, attributes = change.standing == "approved", {}
    if holder.name == "segment":
        attributes = {"state": terms.state_2, "subState": terms.sub_state}
    if "approved" in holder.attributes:
        attributes["approved"] = "yes" if is_approved else "no"
    if "mq:status" in holder.attributes:
        attributes |= {"mq:status": terms.status, "mq:segmentproofread": "segmentproofread" if is_approved else ""}
        attributes |= {"mq:percent": ""} if change.has_new_text else {}
    if attributes:
        yield file.with_attributes(holder, attributes)


def target_attributes(holder: Node, target: Node | None, change: Change) -> dict[str, str]:
    """Return the status that XLIFF 1.2 writes on a `target`. Trados and memoQ keep theirs elsewhere."""
    is_elsewhere = holder.name == "segment" or holder.child("seg-defs") or holder.get("status")
    if is_elsewhere or not (terms := _TERMS.get(change.standing)) or (target and change.keeps(target.get("state"))):
        return {}
    return {"state": terms.state} | ({"state-qualifier": terms.qualifier} if change.has_new_text else {})
