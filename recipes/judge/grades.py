"""The engine grades translations by its surprise, so that no person has to label them.

It has learned the reference, so it knows how well a right translation lets the source be predicted. Whatever another
translation makes harder to predict has been lost. Surprise is in nats, and each grade is a chance from 0 to 1.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from recipes.judge.cases import LONGEST_ALTERED, Cases
from recipes.judge.teacher import PAD, Teacher, places
from translation.training.vocabulary import END

# Above this mean surprise either way, a reference is too free to be a standard.
LOOSE_REFERENCE = 2.6
# Above this mean surprise, the engine did not understand the altered source.
GUESSED_TRANSLATION = 1.3
# A content piece of a translation that surprises by more than this was probably made up.
MADE_UP = 4.0
UNRELATED_SHARE = 0.01


class Graded(NamedTuple):
    """These are examples of one kind, with a row for each case."""

    source: Tensor
    translation: Tensor
    wrong: Tensor
    blame: Tensor
    """This is the chance, for each piece of the source, that it is the cause."""
    kept: Tensor


class Grader:
    def __init__(self, there: Teacher, back: Teacher, source_content: list[bool], target_content: list[bool]) -> None:
        self._there, self._back = there, back
        self._source_content = torch.tensor(source_content, device=there.device)
        self._target_content = torch.tensor(target_content, device=there.device)

    def grade(self, cases: Cases[Tensor], temperature: float) -> dict[str, Graded]:
        """Makes up to six examples of each case, and returns them by kind."""
        source, reference, altered, weak, change = cases
        there, content = self._there, self._source_content[source.clamp(min=0)]
        of_source, of_altered = there.read(source), there.read(altered)
        limit = min(LONGEST_ALTERED, int(1.3 * max(source.shape[1], reference.shape[1])) + 4)
        own, planted = there.translate(of_source, limit, temperature), there.translate(of_altered, limit)

        # `back_…` is the surprise at the source given a translation, and `at_…` that at a translation.
        back_reference, back_own, back_planted, back_weak = (
            self._back.surprise(self._back.read(each), source) for each in (reference, own, planted, weak)
        )
        at_reference, at_own, at_planted, at_weak = (
            there.surprise(of_source, each) for each in (reference, own, planted, weak)
        )
        at_reference_if_altered, at_planted_if_altered = (
            there.surprise(of_altered, each) for each in (reference, planted)
        )

        weight = torch.where(content, 1.0, 0.5)
        lost_own = weight * (back_own - back_reference)
        lost_weak = weight * (back_weak - (torch.minimum(back_reference, back_own) + back_own) / 2)
        lost_planted = weight * (back_planted - back_reference)
        wrong_own = _chance(_excess(lost_own, 1.5) + self._made_up(own, at_own), 4.5, 1.0)
        wrong_weak = _chance(_excess(lost_weak, 1.2) + self._made_up(weak, at_weak), 4.0, 1.0)
        # An alteration counts only as far as it changed the translation.
        effect = (at_planted - at_planted_if_altered).sum(1).relu() + (back_planted - back_own).sum(1).relu()
        wrong_planted = _chance(effect, 6.5, 1.3)
        wrong_if_altered = _chance((at_reference_if_altered - at_reference).sum(1), 4.0, 1.0)
        blame_planted = torch.maximum(
            _blame(lost_planted, 5.0, content), _between(source, change[:, 0], change[:, 1]) * wrong_planted[:, None]
        )
        blame_altered = _between(altered, change[:, 0], change[:, 2]) * wrong_if_altered[:, None]

        close = torch.maximum(_mean(back_reference, source), _mean(at_reference, reference)) < LOOSE_REFERENCE
        understood = _mean(at_planted_if_altered, planted) < GUESSED_TRANSLATION
        # One lot thins every kind, so that most sources come with both a right and a wrong translation.
        lot = torch.rand(len(source), device=source.device)
        keep_own = close & _ends(own) & ((lot > 0.35) | (wrong_own > 0.3))
        keep_planted = close & _ends(planted) & understood
        keep_altered = close & (lot > 0.6) & (wrong_if_altered > 0.6)
        unrelated = reference.roll(1, 0)
        keep_unrelated = (lot < UNRELATED_SHARE) & (unrelated != reference).any(1)
        return {
            "reference": Graded(source, reference, 0 * lot, 0 * weight, close & (lot < 0.85)),
            "engine": Graded(source, own, wrong_own, _blame(lost_own, 3.5, content), keep_own),
            "weak": Graded(source, weak, wrong_weak, _blame(lost_weak, 3.5, content), close & (weak[:, 1] != END)),
            "planted": Graded(source, planted, torch.maximum(wrong_planted, wrong_own), blame_planted, keep_planted),
            "altered source": Graded(altered, reference, wrong_if_altered, blame_altered, keep_altered),
            "unrelated": Graded(source, unrelated, torch.ones_like(lot), content.float(), keep_unrelated),
        }

    def _made_up(self, translation: Tensor, surprise: Tensor) -> Tensor:
        return 0.5 * _excess(surprise * self._target_content[translation.clamp(min=0)], MADE_UP)


def _chance(surprise: Tensor, even_at: float, width: float) -> Tensor:
    return torch.sigmoid((surprise - even_at) / width)


def _excess(surprise: Tensor, allowed: float) -> Tensor:
    return (surprise - allowed).relu().sum(1)


def _mean(surprise: Tensor, sentences: Tensor) -> Tensor:
    return surprise.sum(1) / (sentences != PAD).sum(1)


def _ends(translations: Tensor) -> Tensor:
    return (translations == END).any(1)


def _between(sentences: Tensor, start: Tensor, end: Tensor) -> Tensor:
    return (places(sentences) >= start[:, None]) & (places(sentences) < end[:, None])


def _blame(lost: Tensor, even_at: float, content: Tensor) -> Tensor:
    """A word's first piece takes all of the surprise, so its blame is passed on to the next two."""
    blame = _chance(lost, even_at, 0.6)
    for _ in range(2):
        blame = torch.maximum(blame, 0.85 * blame.roll(1, 1) * (content & content.roll(1, 1)))
    return blame
