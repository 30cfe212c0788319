"""The base of every service: texts are split into requests, sent side by side, and counted on return."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import ClassVar

from translation.engines.base import EngineError
from translation.engines.services.retry import Backoff, Sleep
from translation.engines.services.settings import ServiceSettings

LONE_SURROGATE = re.compile("[\ud800-\udfff]")
LOOK_SECONDS = 1  # between askings whether the work has been stopped


class TooLargeError(EngineError):
    """The request broke a limit that only the server knows. Fewer texts may fit."""


class Service(ABC):
    name: ClassVar[str]
    label: ClassVar[str]
    required: ClassVar[tuple[str, ...]] = ()
    optional: ClassVar[tuple[str, ...]] = ()
    paid: ClassVar[bool] = False

    most_texts: ClassVar[int]
    most_size: ClassVar[int]  # of one request, in the unit of `_size`
    concurrency: ClassVar[int] = 1
    first_pause: ClassVar[float] = 0.5
    timeout: float = 30.0

    def __init__(self, settings: ServiceSettings, sleep: Sleep | None = None) -> None:
        """Raises EngineError if the settings cannot work. Nothing is contacted yet."""
        for setting in self.required:
            if not getattr(settings, setting):
                raise EngineError("key" if setting == "key" else "missing", f"{self.label} needs a {setting}.")
        self.settings = settings
        self._sleep = sleep

    @property
    def destination(self) -> str | None:
        """The host that text is sent to, if it is sent anywhere."""
        return None

    def signature(self, source: str, target: str) -> str:
        identity = json.dumps(self._identity(source, target))
        return f"{self.name}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        translations: dict[str, str] = {}
        for reply in self.translate_in_requests(texts, source, target):
            translations |= reply
        return [translations.get(text, text) for text in texts]

    def translate_in_requests(
        self, texts: Sequence[str], source: str, target: str, is_stopped: Callable[[], bool] = lambda: False
    ) -> Iterator[dict[str, str]]:
        """Each request's translations as it completes. Blank texts are left out, and repeated ones go once.

        After a failure, or once `is_stopped`, nothing more is sent. Requests under way are paid for, and still yielded.
        """
        unsent = deque(text for text in dict.fromkeys(texts) if text.strip())
        self._check_sendable(unsent)
        most_texts = self.most_texts
        failure: BaseException | None = None
        abandoned = Event()
        idle = [Backoff(self.first_pause, abandoned, self._sleep) for _ in range(self.concurrency)]
        under_way: dict[Future[dict[str, str]], tuple[list[str], Backoff]] = {}
        with ThreadPoolExecutor(self.concurrency) as pool:
            try:
                while under_way or unsent:
                    if not abandoned.is_set() and is_stopped():
                        abandoned.set()
                    if abandoned.is_set():
                        unsent.clear()
                    while idle and unsent:
                        batch, backoff = self._take_batch(unsent, most_texts), idle.pop()
                        request = partial(self._translate_batch, batch, source, target)
                        under_way[pool.submit(backoff.run, request)] = batch, backoff
                    for future in wait(under_way, LOOK_SECONDS, return_when=FIRST_COMPLETED).done:
                        batch, backoff = under_way.pop(future)
                        idle.append(backoff)
                        error = future.exception()
                        if error is None:
                            yield future.result()
                        elif isinstance(error, TooLargeError) and len(batch) > 1:
                            most_texts = len(batch) // 2
                            unsent.extendleft(reversed(batch))
                        elif failure is None:
                            failure = error
                            abandoned.set()
            finally:
                abandoned.set()
        if failure:
            raise failure

    @abstractmethod
    def _send(self, texts: list[str], source: str, target: str) -> list[str]:
        """One attempt at one request."""

    @abstractmethod
    def _identity(self, source: str, target: str) -> list[str]:
        """Everything known here that decides the output, and no secret."""

    def _size(self, text: str) -> int:
        """Bytes as an item of a JSON list."""
        return len(json.dumps(text, ensure_ascii=False).encode()) + len(", ")

    def _check_sendable(self, texts: Sequence[str]) -> None:
        for text in texts:
            if LONE_SURROGATE.search(text):
                raise EngineError("refused", f"A text is not valid Unicode, so {self.label} cannot take it.")
            if self._size(text) > self.most_size:
                raise EngineError("refused", f"A text of {len(text):,} characters is too long for {self.label}.")

    def _take_batch(self, unsent: deque[str], most_texts: int) -> list[str]:
        batch: list[str] = []
        room = self.most_size
        while unsent and len(batch) < most_texts and (room := room - self._size(unsent[0])) >= 0:
            batch.append(unsent.popleft())
        return batch

    def _translate_batch(self, texts: list[str], source: str, target: str) -> dict[str, str]:
        translations = self._send(texts, source, target)
        if len(translations) != len(texts):
            raise EngineError("reply", f"{self.label} returned {len(translations)} texts for {len(texts)}.")
        return dict(zip(texts, translations, strict=True))
