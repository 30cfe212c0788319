"""Finding which sentences of a document's new version it has had before, and which are changed, new or gone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from revision.projects.documents.contents import Found
from translation.formats.documents.base import Given
from translation.markup import chips
from translation.text.scripts import is_spaced

# A sentence counts as changed, and not as new, if it is this like one that is gone (from 0 to 100).
LEAST_LIKENESS = 60
NEARBY = 500  # how many of the sentences that are gone are compared with each new one, on either side of it

Kind = Literal["unchanged", "changed", "new", "returned", "gone"]
KINDS: tuple[Kind, ...] = ("unchanged", "changed", "new", "returned", "gone")
Key = tuple[str, tuple[tuple[int, str, str], ...]]


class Translated(NamedTuple):
    language: str
    text: str
    origin: str  # `person`, or that of a `Translation`


@dataclass(eq=False)
class Known:
    """A sentence that the document has, or that an earlier version of it had."""

    id: int
    order: int | None  # its position, or None if it is not in the current version
    text: str
    codes: list[chips.Code]
    given: Mapping[str, Given]
    is_revised: bool
    wordings: list[str] = field(default_factory=list)  # with their chips, the latest first
    translations: list[Translated] = field(default_factory=list)


class Match(NamedTuple):
    known: Known
    wording: str  # the one of its wordings that the file has

    @property
    def is_latest(self) -> bool:
        return self.wording == self.known.wordings[0]


class Change(NamedTuple):
    kind: Kind
    found: Found | None  # None if it is gone
    known: Known | None  # the same sentence, or the one that it takes the place of
    wording: str = ""  # as in `Match`


def compare(found: Sequence[Found], known: Sequence[Known], language: str) -> list[Change]:
    """List what becomes of each sentence, in the order of the new version, and then those that are gone.

    A sentence is the same if it has any wording that it has ever had, so a revised export matches too.
    """
    matches = _matches(found, known, language)
    taken = {match.known for match in matches.values()}
    gone = [each for each in known if each.order is not None and each not in taken]
    earlier = _predecessors([each for each in found if each.position not in matches], gone)
    changes = []
    for each in found:
        if match := matches.get(each.position):
            changes.append(Change("returned" if match.known.order is None else "unchanged", each, *match))
        else:
            changes.append(Change("changed" if each.position in earlier else "new", each, earlier.get(each.position)))
    replaced = set(earlier.values())
    return changes + [Change("gone", None, each) for each in gone if each not in replaced]


def squeezed(text: str) -> str:
    return "".join(text.split())


def _key(wording: str, codes: Sequence[chips.Code], language: str) -> Key:
    """Return a wording's words and the places of its tags, whatever their numbers. An export numbers them afresh."""
    words = chips.plain(wording) if codes else wording
    kinds, tags = {code.chip: code.kind for code in codes}, []
    numbers: dict[str, str] = {}
    for offset, chip in chips.placed_chips(wording) if codes else ():
        number = numbers.setdefault(re.sub(r"\D", "", chip), str(len(numbers)))
        tags.append((len(squeezed(words[:offset])), re.sub(r"\d+", number, chip), kinds.get(chip, "")))
    return (" " if is_spaced(language) else "").join(words.split()), tuple(tags)


def _matches(found: Sequence[Found], known: Sequence[Known], language: str) -> dict[int, Match]:
    """Pair each found sentence, by its position, with the same known one. Repeated ones go by their neighbours."""
    by_key: dict[Key, dict[Known, Match]] = defaultdict(dict)
    for each in known:
        for wording in each.wordings:
            by_key[_key(wording, each.codes, language)].setdefault(each, Match(each, wording))
    keys = [_key(each.tagged or each.text, each.tags, language) for each in found]
    counts, current = Counter(keys), {each.order: each for each in known if each.order is not None}
    matches: dict[int, Match] = {}
    taken: set[Known] = set()

    def take(at: int, match: Match | None) -> bool:
        if not match or at in matches or match.known in taken or _is_retranslated(found[at], match.known):
            return False
        matches[at] = match
        taken.add(match.known)
        return True

    def take_neighbours(positions: Iterable[int], step: int) -> None:
        for at in positions:
            beside = matches.get(at - step)
            if beside and beside.known.order is not None and (neighbour := current.get(beside.known.order + step)):
                take(at, by_key[keys[at]].get(neighbour))

    alone = {at: [*by_key[key].values()] for at, key in enumerate(keys) if counts[key] == 1}
    alone = {at: [match for match in own if match.known.order is not None] for at, own in alone.items()}
    for at in sorted((at for at, own in alone.items() if len(own) == 1), key=lambda at: not alone[at][0].is_latest):
        take(at, alone[at][0])
    take_neighbours(range(len(found)), 1)
    take_neighbours(reversed(range(len(found))), -1)
    waiting: dict[Key, list[Match]] = {}
    for at, key in enumerate(keys):
        if key not in waiting:
            waiting[key] = sorted(by_key[key].values(), key=lambda each: (each.known.order is None, not each.is_latest))
            waiting[key].reverse()
        while waiting[key] and waiting[key][-1].known in taken:
            waiting[key].pop()
        if at not in matches:
            any(take(at, match) for match in reversed(waiting[key][-NEARBY:]))
    return matches


def _is_retranslated(found: Found, known: Known) -> bool:
    """Tell whether a bilingual file has changed the translation, so that an approval of the old one cannot stand."""
    before, now = ({squeezed(chips.plain(each.text)) for each in side.given.values()} for side in (known, found))
    if before == now:
        return False
    ours = {squeezed(each.text) for each in known.translations}
    theirs = {squeezed(chips.plain(each.text)) for each in found.given.values() if not each.is_machine}
    corrected = {each.language for each in known.translations if each.origin == "person"}
    shown = [each.text for each in known.translations if each.origin == "file" and each.language not in corrected]
    return bool(theirs - before - ours) or any(squeezed(text) not in now for text in shown)


def _predecessors(new: Sequence[Found], gone: Sequence[Known]) -> dict[int, Known]:
    """Pair each new sentence, by its position, with the one that is gone and is most like it."""
    texts = [
        (at, chips.plain(wording))
        for at, each in enumerate(gone)
        for wording in dict.fromkeys([each.wordings[0], each.wordings[-1]])
    ]
    wordings, likenesses = [text for _, text in texts], []
    for at, each in enumerate(new):
        start = max(0, at * len(texts) // len(new) - NEARBY)
        near = wordings[start : start + 2 * NEARBY]
        for _, score, index in process.extract(each.text, near, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS):
            likenesses.append((-score, each.position, texts[start + index][0]))
    earlier: dict[int, Known] = {}
    taken = set()
    for _, position, at in sorted(likenesses):
        if position not in earlier and at not in taken:
            earlier[position] = gone[at]
            taken.add(at)
    return earlier
