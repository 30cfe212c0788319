"""The base of every service: texts are split into requests, sent side by side, and counted on return."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import ClassVar

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.guidance import NO_CONTEXT, EngineText, Guidance, guidance_of, text_of
from translation.engines.services.retry import Backoff, Sleep
from translation.engines.services.settings import ServiceSettings

LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# A particle or an article on its own may rightly have no translation. Anything more must have one.
FRAGMENT = re.compile(r"\W*|\W*\w{1,4}[、,]?")
QUOTED_CHARACTERS = 20
LOOK_SECONDS = 1  # between askings whether the work has been stopped


class TooLargeError(EngineError):
    """The request broke a limit that only the server knows. Fewer texts may fit."""


class Service(ABC):
    name: ClassVar[str]
    label: ClassVar[str]
    required: ClassVar[tuple[str, ...]] = ()
    optional: ClassVar[tuple[str, ...]] = ()
    paid: ClassVar[bool] = False
    takes_context: ClassVar[bool] = False
    takes_glossary: ClassVar[bool] = False

    most_texts: ClassVar[int]
    most_size: ClassVar[int]  # of one request, in the unit of `_size`
    concurrency: ClassVar[int] = 1
    first_pause: ClassVar[float] = 0.5
    timeout: float = 30.0

    def __init__(self, settings: ServiceSettings, sleep: Sleep | None = None) -> None:
        """Raises EngineError if the settings cannot work. Nothing is contacted yet."""
        for setting in self.required:
            if not getattr(settings, setting):
                complaint = Complaint[f"NO_{setting.upper()}"].about(service=self.label)
                raise EngineError("key" if setting == "key" else "missing", complaint)
        self.settings = settings
        self._sleep = sleep

    @property
    def destination(self) -> str | None:
        """The host that text is sent to, if it is sent anywhere."""
        return None

    def signature(self, source: str, target: str) -> str:
        identity = json.dumps(self._identity(source, target))
        return f"{self.name}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"

    def heeded(self, guidance: Guidance, source: str, target: str) -> Guidance | None:
        used = Guidance(
            guidance.context if self.takes_context else NO_CONTEXT, guidance.glossary if self.takes_glossary else ()
        )
        return used if used != Guidance() or self.settings.formality else None

    def cost(self, passage: EngineText) -> int:
        """Return the characters that count toward a budget."""
        return len(text_of(passage))

    @abstractmethod
    def probe(self) -> None:
        """Raise EngineError if it is seen not to work. Nothing is translated, so this costs nothing."""

    def translate(self, texts: Sequence[EngineText], source: str, target: str) -> list[str]:
        translations: dict[EngineText, str] = {}
        for reply in self.translate_in_requests(texts, source, target):
            translations |= reply
        return [translations.get(text, text_of(text)) for text in texts]

    def translate_in_requests(
        self, texts: Sequence[EngineText], source: str, target: str, is_stopped: Callable[[], bool] = lambda: False
    ) -> Iterator[dict[EngineText, str]]:
        """Each request's translations as it completes. Blank texts are left out, and repeated ones go once.

        After a failure, or once `is_stopped`, nothing more is sent. Requests under way are paid for, and still yielded.
        """
        # A request has one guidance for all its texts, so those that share it go together.
        alike: dict[Guidance | None, list[EngineText]] = {}
        for text in dict.fromkeys(texts):
            alike.setdefault(guidance_of(text), []).append(text)
        unsent = deque(text for group in alike.values() for text in group if text_of(text).strip())
        self._check_sendable(map(text_of, unsent))
        most_texts = self.most_texts
        failure: BaseException | None = None
        abandoned = Event()
        idle = [Backoff(self.first_pause, abandoned, self._sleep) for _ in range(self.concurrency)]
        under_way: dict[Future[dict[EngineText, str]], tuple[list[EngineText], Backoff]] = {}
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
                            error = self._emptiness(future.result())
                        if isinstance(error, TooLargeError) and len(batch) > 1:
                            most_texts = len(batch) // 2
                            unsent.extendleft(reversed(batch))
                        elif error and failure is None:
                            failure = error
                            abandoned.set()
            finally:
                abandoned.set()
        if failure:
            raise failure

    @abstractmethod
    def _send(self, texts: list[str], source: str, target: str, guidance: Guidance | None) -> list[str]:
        """One attempt at one request."""

    @abstractmethod
    def _identity(self, source: str, target: str) -> list[str]:
        """Everything known here that decides the output, and no secret."""

    def _size(self, text: str) -> int:
        """Bytes as an item of a JSON list."""
        return len(json.dumps(text, ensure_ascii=False).encode()) + len(", ")

    def _check_sendable(self, texts: Iterable[str]) -> None:
        for text in texts:
            if LONE_SURROGATE.search(text):
                raise EngineError("refused", Complaint.NOT_UNICODE.about(service=self.label))
            if self._size(text) > self.most_size:
                raise EngineError("refused", Complaint.TOO_LONG.about(length=f"{len(text):,}", service=self.label))

    def _take_batch(self, unsent: deque[EngineText], most_texts: int) -> list[EngineText]:
        batch: list[EngineText] = []
        room, guidance = self.most_size, guidance_of(unsent[0])
        while unsent and len(batch) < most_texts and guidance_of(unsent[0]) == guidance:
            if (room := room - self._size(text_of(unsent[0]))) < 0:
                break
            batch.append(unsent.popleft())
        return batch

    def _translate_batch(self, batch: list[EngineText], source: str, target: str) -> dict[EngineText, str]:
        translations = self._send(list(map(text_of, batch)), source, target, guidance_of(batch[0]))
        if len(translations) != len(batch):
            complaint = Complaint.MISCOUNT.about(service=self.label, returned=len(translations), sent=len(batch))
            raise EngineError("reply", complaint)
        return dict(zip(batch, translations, strict=True))

    def _emptiness(self, translations: dict[EngineText, str]) -> EngineError | None:
        for passage, translation in translations.items():
            if not translation.strip() and not FRAGMENT.fullmatch(text := text_of(passage)):
                return EngineError("reply", Complaint.EMPTY.about(service=self.label, text=_start_of(text)))
        return None


def _start_of(text: str) -> str:
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…"
