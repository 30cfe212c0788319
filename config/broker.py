"""A Celery broker that needs no server: a folder for each queue, a file for each message.

Kombu's own filesystem transport lets a worker read a message that is still being written.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        return Path(self.connection.client.transport_options["folder"], queue)

    def _new_queue(self, queue: str, **options: Any) -> None:
        self._folder(queue).mkdir(parents=True, exist_ok=True)

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        self._new_queue(queue)
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".message"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                claimed = path.rename(path.with_suffix(".claimed"))
            except FileNotFoundError:
                continue  # another worker was quicker
            payload = claimed.read_text()
            claimed.unlink()
            return loads(payload)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.message"))


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.02  # a person is waiting
