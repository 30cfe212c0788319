"""What the stand-ins share: a loopback server, a record of requests, and failures on demand."""

import json
from abc import ABC, abstractmethod
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from urllib.parse import parse_qsl, urlsplit

from translation.engines.services import ServiceSettings

KEY = "stand-in-key-5f3a9c"
# Languages that every service writes as the bare tag, give or take case.
PLAIN_LANGUAGES = {tag: tag for tag in ("ja", "en", "de", "es", "fr", "ko", "pt", "vi")}


def labelled(text, source, target):
    return f"[{source}>{target}] {text}"


@dataclass
class Request:
    path: str
    query: dict
    headers: Message
    content: bytes
    client_port: int

    @property
    def json(self):
        return json.loads(self.content)


@dataclass
class Reply(Exception):
    """Raise one to end a request early. A body of bytes is sent as it is, and status 0 hangs up."""

    status: int
    body: object = b""
    headers: dict = field(default_factory=dict)


class StandIn(ABC):
    """A context manager. `translate(text, source, target)` is given BCP 47 tags, whatever the wire had."""

    prefix = ""
    path: str
    free_path: str  # answers a GET

    def __init__(self, translate=labelled, key=KEY):
        self.translate = translate
        self.key = key
        self.quota = None  # characters left, if there is a limit
        self.miscount = False  # drop the last translation of each reply
        self.requests = []  # every request, accepted or not
        self.probes = []  # every GET
        self.translated = []  # every text that would have been charged for
        self._scripted = deque()
        self._lock = Lock()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}{self.prefix}"
        Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    @property
    def settings(self):
        return ServiceSettings(url=self.url, key=self.key)

    def reply_next(self, reply, times=1):
        self._scripted.extend([reply] * times)

    def throttle(self, times=1, retry_after=None):
        reply = self.throttled()
        if retry_after is not None:
            reply.headers["Retry-After"] = str(retry_after)
        self.reply_next(reply, times)

    def respond(self, request):
        with self._lock:
            self.requests.append(request)
            if self._scripted:
                return self._scripted.popleft()
        if request.path != self.prefix + self.path:
            return Reply(404, b"Not Found")
        if request.headers.get_content_type() != "application/json":
            return Reply(415, b"Unsupported Media Type")
        try:
            texts, source, target = self.accept(request)
            self._charge(texts)
        except Reply as refusal:
            return refusal
        translations = [self.work(request, text, source, target) for text in texts]
        return Reply(200, self.answer(request, translations[:-1] if self.miscount else translations))

    def work(self, request, text, source, target):
        return self.translate(text, source, target)

    def respond_to_get(self, request):
        self.probes.append(request)
        if request.path != self.prefix + self.free_path:
            return Reply(404, b"Not Found")
        try:
            return Reply(200, self.describe(request))
        except Reply as refusal:
            return refusal

    def describe(self, request):
        """The answer at `free_path`."""
        return {}

    def _charge(self, texts):
        with self._lock:
            if self.quota is not None:
                characters = sum(map(len, texts))
                if characters > self.quota:
                    raise self.out_of_quota()
                self.quota -= characters
            self.translated += texts

    @abstractmethod
    def accept(self, request):
        """The request's texts, source and target. Raises the service's own Reply if it breaks a rule."""

    @abstractmethod
    def answer(self, request, translations): ...

    @abstractmethod
    def throttled(self): ...

    @abstractmethod
    def out_of_quota(self): ...


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the client may have stopped waiting
            super().handle()

    def do_GET(self):
        self._serve(self.server.stand_in.respond_to_get)

    def do_POST(self):
        self._serve(self.server.stand_in.respond)

    def _serve(self, respond):
        url = urlsplit(self.path)
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = respond(Request(url.path, dict(parse_qsl(url.query)), self.headers, content, self.client_address[1]))
        if reply.status == 0:
            self.close_connection = True
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
