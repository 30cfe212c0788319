"""Fuzzy and concordance search. The index only proposes units: each is read afresh and judged as it now stands.

So an index may go on holding units that were edited or deleted.
"""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from translation.errors import UserError, gettext
from translation.formats.tmx.model import Unit, Variant
from translation.formats.tmx.segments import plain_text
from translation.memory.blocks import Block
from translation.memory.languages import compatible, pairs
from translation.memory.quality import POINT, Query, fold
from translation.memory.ranking import most_similar, rank, unit_id_of

MOST_UNITS_AT_ONCE = 900

LoadUnits = Callable[[list[int]], Mapping[int, Unit]]  # leaves out those that are gone


class Match(NamedTuple):
    unit_id: int
    unit: Unit
    source: Variant
    target: Variant
    score: int  # 0 to 100; in a concordance, the share of the source that the phrase makes up


@dataclass(frozen=True)
class Searcher:
    blocks: Sequence[Block]
    load: LoadUnits
    source: str
    target: str

    def fuzzy(self, segment: str, threshold: int = 70, limit: int = 5) -> list[Match]:
        """Return the matches that a full scan would put first. A threshold of 100 asks for exact matches."""
        if not 0 <= threshold <= 100:
            raise UserError(gettext("The threshold must be between 0 and 100."))
        query = Query(segment)

        def judge(candidate: str) -> tuple[int, int] | None:
            quality = query.quality(candidate)
            return (quality, quality // POINT) if quality >= threshold * POINT else None

        proposals = most_similar(self._source_blocks(), query.key, threshold) if segment.strip() else iter(())
        return self._best(proposals, judge, limit)

    def concordance(self, phrase: str, limit: int = 20) -> list[Match]:
        """Find the units whose source holds the phrase, whatever its case, width and tags. The shortest come first."""
        key = fold(phrase)
        if not key.strip():
            raise UserError(gettext("Give a word or phrase to look for."))

        def judge(candidate: str) -> tuple[int, int] | None:
            text = fold(plain_text(candidate))
            return (-len(text), 100 * len(key) // len(text)) if key in text else None

        def holders(block: Block) -> Iterator[int]:
            for row in block.rows_holding(key.encode(errors="replace")):
                yield rank(-block.lengths.item(row), block.unit_ids.item(row))

        return self._best(heapq.merge(*map(holders, self._source_blocks()), reverse=True), judge, limit)

    def _source_blocks(self) -> list[Block]:
        return [block for block in self.blocks if compatible(block.language, self.source)]

    def _best(
        self, proposals: Iterator[int], judge: Callable[[str], tuple[int, int] | None], limit: int
    ) -> list[Match]:
        """Judge proposals until no later one can be among the best.

        Proposals are ranks, falling, that no unit exceeds. The judge gives a source's merit and its score.
        """
        if limit < 1:
            raise UserError(gettext("The limit must be 1 or more."))
        best: list[tuple[int, Match]] = []
        size = min(limit, MOST_UNITS_AT_ONCE)
        while batch := list(islice(proposals, size)):
            for unit_id, unit in self.load(list(map(unit_id_of, batch))).items():
                for source, target in pairs(unit, self.source, self.target):
                    if verdict := judge(source.segment):
                        best.append((rank(verdict[0], unit_id), Match(unit_id, unit, source, target, verdict[1])))
            best = _distinct(sorted(best, key=lambda ranked: -ranked[0]))[:limit]
            if len(best) == limit and best[-1][0] >= batch[-1]:
                break
            size = min(size * 4, MOST_UNITS_AT_ONCE)
        return [match for _, match in best]


def _distinct(ranked: list[tuple[int, Match]]) -> list[tuple[int, Match]]:
    """Keep one match for each translation, however many units hold it."""
    first: dict[tuple[str, str], tuple[int, Match]] = {}
    for entry in ranked:
        first.setdefault((entry[1].source.segment, entry[1].target.segment), entry)
    return list(first.values())
