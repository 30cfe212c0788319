"""The base of the services that take JSON over HTTP. httpx is slow to import, so that waits for the first request."""

import json
import re
import weakref
from abc import abstractmethod
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from translation.engines.base import PASSING_FAULTS, EngineError, Fault
from translation.engines.complaints import Complaint
from translation.engines.guidance import Guidance
from translation.engines.services.languages import closest_code
from translation.engines.services.retry import Sleep, TryAgainError, parse_retry_after
from translation.engines.services.service import LONE_SURROGATE, Service, TooLargeError
from translation.engines.services.settings import Address, ServiceSettings

if TYPE_CHECKING:
    from ssl import SSLContext

    import httpx

CONNECT_SECONDS = 4.0
LONGEST_DETAIL = 300
STATUS_FAULTS: dict[str, Fault] = {
    "401": "key",
    "402": "quota",
    "403": "key",
    "404": "missing",
    "408": "unreachable",
    "429": "throttled",
    "529": "throttled",
}


class Rejection(NamedTuple):
    status: int
    code: str
    message: str

    @classmethod
    def read(cls, response: "httpx.Response") -> "Rejection":
        """Services write {"message"}, {"error": text} or {"error": {"code", "message"}}; proxies write HTML."""
        try:
            body = response.json()
            error = body.get("error", body)
        except (ValueError, AttributeError):
            error = {}
        details = error if isinstance(error, dict) else {"message": error}
        return cls(response.status_code, str(details.get("code") or ""), str(details.get("message") or ""))


class WebService(Service):
    path: ClassVar[str]
    free_path: ClassVar[str]  # answers a GET, and charges nothing
    # Lower-case tags whose code is anything but the bare language.
    language_codes: ClassVar[Mapping[str, str]] = {}
    # What the service's own error codes or statuses mean, and the words that tell apart errors that share one.
    code_faults: ClassVar[Mapping[str, Fault]] = {}
    message_faults: ClassVar[Mapping[str, Fault]] = {}

    def __init__(self, settings: ServiceSettings, sleep: Sleep | None = None) -> None:
        super().__init__(settings, sleep)
        if not re.fullmatch("[!-~]*", settings.key):
            raise EngineError("key", Complaint.BAD_KEY.about())
        self._address = Address.parse(settings.url or self._default_url())
        self._endpoint = self._base_url() + self.path
        self._headers = {"Content-Type": "application/json", **self._key_headers()}
        self._secrets = [settings.key]
        if credentials := self._address.credentials:
            if "Authorization" in self._headers:
                raise EngineError("key", Complaint.KEY_AND_PASSWORD.about(service=self.label))
            token = b64encode(":".join(credentials).encode()).decode()
            self._headers["Authorization"] = f"Basic {token}"
            self._secrets += [*credentials, token]

    @property
    def destination(self) -> str:
        return self._address.host

    def probe(self) -> None:
        response = self._request("GET", self._free_url(), self._query())
        if response.is_success:
            with suppress(ValueError, LookupError, TypeError):
                self._check_usage(response.json())
        # A proxy may pass on nothing but translations, and its answer still shows that it is there.
        elif response.status_code not in (404, 405, 429, 501):
            raise self._error(response)

    def _check_usage(self, reply: Any) -> None:
        """Raise an error if the answer to the probe says that nothing more can be translated."""

    def _default_url(self) -> str:
        return ""

    def _base_url(self) -> str:
        return self._address.base.removesuffix(self.path)

    def _free_url(self) -> str:
        return self._base_url() + self.free_path

    def _key_headers(self) -> dict[str, str]:
        return {}

    def _codes(self, source: str, target: str) -> tuple[str, str]:
        return closest_code(source, self.language_codes), closest_code(target, self.language_codes)

    def _query(self, source_code: str = "", target_code: str = "") -> dict[str, str]:
        return {}

    @abstractmethod
    def _body(self, texts: list[str], source_code: str, target_code: str, guidance: Guidance | None) -> object: ...

    @abstractmethod
    def _read(self, reply: Any) -> Any:
        """Return the translations in a reply. It may assume the documented shape."""

    def _fault(self, rejection: Rejection) -> Fault:
        for words, fault in self.message_faults.items():
            if words in rejection.message:
                return fault
        by_code = {**STATUS_FAULTS, **self.code_faults}
        by_status = by_code.get(str(rejection.status), "unreachable" if rejection.status >= 500 else "refused")
        return by_code.get(rejection.code, by_status)

    def _too_large(self, rejection: Rejection) -> bool:
        return rejection.status == 413

    def _identity(self, source: str, target: str) -> list[str]:
        # A default address can depend on the key, and a new key must not discard what was paid for.
        formality = [self.settings.formality] if self.settings.formality else []
        return [self._endpoint if self.settings.url else "", *self._codes(source, target), *formality]

    def _send(self, texts: list[str], source: str, target: str, guidance: Guidance | None) -> list[str]:
        codes = self._codes(source, target)
        response = self._post(self._query(*codes), self._body(texts, *codes, guidance))
        if not response.is_success:
            raise self._error(response)
        try:
            translations = self._read(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            translations = None
        if not isinstance(translations, list) or not all(map(_is_text, translations)):
            raise EngineError("reply", Complaint.NO_TRANSLATION.about(host=self.destination))
        return translations

    @cached_property
    def _client(self) -> "httpx.Client":
        import httpx

        # A server on this machine is never reached through the environment's proxy.
        direct = {f"all://{host}": None for host in ("localhost", "127.0.0.1", "[::1]")}
        client = httpx.Client(headers=self._headers, verify=_certificates(), mounts=direct, follow_redirects=False)
        weakref.finalize(self, client.close)
        return client

    def _post(self, query: dict[str, str], body: Any) -> "httpx.Response":
        return self._request("POST", self._endpoint, query, json.dumps(body, ensure_ascii=False).encode())

    def _request(self, method: str, url: str, query: dict[str, str], content: bytes | None = None) -> "httpx.Response":
        import httpx

        timeout = httpx.Timeout(self.timeout, connect=CONNECT_SECONDS)
        server = {"service": self.label, "host": self.destination}
        # httpx's errors hold the request, key and all, so none is chained.
        try:
            return self._client.request(method, url, params=query, content=content, timeout=timeout)
        except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
            raise TryAgainError("unreachable", Complaint.DROPPED.about(**server)) from None
        except httpx.ReadTimeout:
            # Not sent again: it may have been charged for, and someone has waited long enough.
            raise EngineError("unreachable", Complaint.TIMED_OUT.about(**server, seconds=f"{self.timeout:g}")) from None
        except httpx.DecodingError:
            raise EngineError("reply", Complaint.DAMAGED.about(**server)) from None
        except httpx.InvalidURL:
            raise EngineError("missing", Complaint.BAD_ADDRESS.about()) from None
        except httpx.TransportError as error:
            raise EngineError(
                "unreachable", Complaint.NO_CONNECTION.about(self._redact(str(error)), **server)
            ) from None

    def _error(self, response: "httpx.Response") -> EngineError:
        rejection = Rejection.read(response)
        status = rejection.status
        if 300 <= status < 400:
            return EngineError("refused", Complaint.REDIRECT.about(host=self.destination))
        fault = self._fault(rejection)
        # A 401 tends to quote part of the key, which redaction would not recognise.
        detail = "" if status == 401 else self._redact(rejection.message)
        message = Complaint[fault.upper()].about(detail, service=self.label, status=status)
        if self._too_large(rejection):
            return TooLargeError(fault, message)
        if fault in PASSING_FAULTS:
            return TryAgainError(fault, message, parse_retry_after(response.headers.get("Retry-After", "")))
        return EngineError(fault, message)

    def _redact(self, text: str) -> str:
        """Another program's words as one short, printable line without our secrets."""
        for secret in sorted(filter(None, self._secrets), key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        return "".join(filter(str.isprintable, " ".join(text.split())))[:LONGEST_DETAIL]


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not LONE_SURROGATE.search(value)


@cache
def _certificates() -> "SSLContext":
    import httpx

    return httpx.create_ssl_context()
