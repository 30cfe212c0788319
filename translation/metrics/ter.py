"""sacreBLEU's TER, with the same scores. RapidFuzz does the edit distances, on which it spends nearly all its time."""

from typing import Any

from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import lib_ter
from sacrebleu.metrics.ter import TER


class QuickTER(TER):
    """For one reference a segment."""

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[float]:
        [reference] = ref_kwargs["ref_words"]
        return [_edits(hypothesis.split(), reference), len(reference)]


def _edits(words: list[str], reference: list[str]) -> int:
    if not (words and reference):
        return len(words) + len(reference)
    in_beam = lib_ter.BeamEditDistance(reference)
    slope = len(reference) / len(words)

    def distance(tried: list[str]) -> tuple[int, str]:
        """sacreBLEU searches only near the diagonal, so it finds the true distance if a best path stays there."""
        if tried is not words:  # of a shift that is only being tried, it needs no trace
            path = Levenshtein.editops(tried, reference)
            if all(abs(edit.dest_pos - edit.src_pos * slope) < lib_ter._BEAM_WIDTH - 2 - slope for edit in path):
                return len(path), ""
        return in_beam(tried)

    shifts = tries = 0
    while True:
        gain, shifted, tries = lib_ter._shift(words, reference, distance, tries)
        if gain <= 0 or tries >= lib_ter._MAX_SHIFT_CANDIDATES:
            return shifts + in_beam(words)[0]
        words, shifts = shifted, shifts + 1
