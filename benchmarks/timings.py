"""Timing steps in processor time, and printing what was measured as Markdown tables."""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from tabulate import tabulate

Result = TypeVar("Result")


class Table:
    """A table that is filled a cell at a time. It is printed when its `with` block ends."""

    def __init__(self, heading: str) -> None:
        self.column = ""  # the one that is being filled
        self._heading = heading
        self._rows: dict[str, dict[str, str]] = defaultdict(dict)

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *fault: object) -> None:
        rows = [{self._heading: name} | cells for name, cells in self._rows.items()]
        print(tabulate(rows, "keys", tablefmt="github", disable_numparse=True), end="\n\n", flush=True)

    def put(self, row: str, cell: str, column: str = "") -> None:
        self._rows[row][column or self.column] = cell

    def time(self, row: str, action: Callable[[], Result], runs: int = 1) -> Result:
        result, seconds = timed(action, runs)
        self.put(row, duration(seconds))
        return result


def timed(action: Callable[[], Result], runs: int = 1) -> tuple[Result, float]:
    """Return an action's result, and the processor time of its quickest run. A page that is refused is an error."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        result: Any = action()
        times.append(time.process_time() - start)
        assert getattr(result, "status_code", 200) < 400, result.text
    return result, min(times)


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.00995 else f"{seconds * 1000:.1f} ms"
