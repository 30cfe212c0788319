"""When to send a failed request again."""

import random
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from threading import Event
from typing import TypeVar

from translation.engines.base import EngineError

MOST_RETRIES = 4
MOST_SECONDS_WAITING = 30.0

Result = TypeVar("Result")
Sleep = Callable[[float], object]


class TryAgainError(EngineError):
    """The service is there, and may well accept the same request in a moment."""


class Backoff:
    """Retries requests that follow one another, out of one allowance of waiting time."""

    def __init__(self, first_pause: float, abandoned: Event, sleep: Sleep | None) -> None:
        self._first_pause = first_pause
        self._abandoned = abandoned
        self._sleep = sleep or abandoned.wait
        self._seconds_left = MOST_SECONDS_WAITING

    def run(self, request: Callable[[], Result]) -> Result:
        for retry in range(MOST_RETRIES):
            try:
                return request()
            except TryAgainError as error:
                # The jitter keeps requests that were throttled together from coming back together.
                pause = max(error.retry_after or 0, self._first_pause * 2**retry * random.uniform(1, 1.25))
                if pause > self._seconds_left:
                    raise
                self._seconds_left -= pause
                self._sleep(pause)
                if self._abandoned.is_set():
                    raise
        return request()


def parse_retry_after(header: str) -> float | None:
    """Seconds from now. The header holds either those or a date."""
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
