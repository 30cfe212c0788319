"""A run advances by the clock or by steps, and its rates of learning follow how far it has come."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from translation.training.recipe import Settings

WARM_UP = 0.01
WARM_UP_STEPS = 10
DECAY = 0.8
MIN_STEPS = 30


class Budget(NamedTuple):
    """The run ends at whichever comes first."""

    seconds: float
    steps: int


def budget_for(settings: Settings, pieces_in_a_pass: float) -> Budget:
    if settings.steps:
        return Budget(math.inf, settings.steps)
    steps = round(settings.max_passes * pieces_in_a_pass / settings.pieces_in_a_step)
    return Budget(60 * settings.minutes, max(MIN_STEPS, steps))


@dataclass
class Progress:
    share: float = 0.0
    steps: int = 0
    seconds: float = 0.0
    pieces: int = 0

    def advance(self, seconds: float, pieces: int, budget: Budget) -> None:
        """What is left of the run is spread over what is left of the budget, which a resumed run may have changed."""
        spent = max(1 / max(1, budget.steps - self.steps), seconds / max(seconds, budget.seconds - self.seconds, 1e-9))
        self.share = 1 - (1 - self.share) * (1 - spent)
        self.steps += 1
        self.seconds += seconds
        self.pieces += pieces

    @property
    def rate_share(self) -> float:
        return min(1, 0.1 + self.share / WARM_UP, (1 + self.steps) / WARM_UP_STEPS, (1 - self.share) / DECAY)

    def line(self, loss: float) -> str:
        done = f"{self.share:4.0%}  {self.seconds / 60:.1f} min  step {self.steps:,}"
        return f"{done}  loss {loss:.3f}  {self.pieces / self.seconds:,.0f} pieces/s"

    @property
    def finished(self) -> bool:
        return self.share >= 1
