"""LibreTranslate."""

from html import escape
from typing import Any

from translation.engines.guidance import Guidance
from translation.engines.services.web import Rejection, WebService


class LibreTranslate(WebService):
    name = "libretranslate"
    label = "LibreTranslate"
    required = ("url",)
    optional = ("key",)

    path = "/translate"
    free_path = "/languages"
    most_texts = 16  # each text counts as a request against the operator's limit for a minute
    most_size = 30_000
    first_pause = 5.0  # each 429 counts toward a ban, and this leaves time for only two retries
    timeout = 120.0
    # The models' own codes: every version takes them, and only recent ones take zh-Hant or pt-BR.
    language_codes = {"no": "nb", "pt-br": "pb", "zh-hant": "zt"}
    message_faults = {
        "API key": "key",  # a missing key is a 400
        "is not supported": "language",
        "is not available as a target language": "language",  # arrives as a 500
        "request limits violations": "refused",  # a ban, with the same 403 as a wrong key
    }

    def _body(self, texts: list[str], source_code: str, target_code: str, guidance: Guidance | None) -> object:
        key = {"api_key": self.settings.key} if self.settings.key else {}
        # As plain text, the reply would be given the source's case and final mark: all capitals for a Japanese
        # sentence with PDF in it, and 。 at the end of English. HTML is spared that, and comes back unescaped.
        escaped = [escape(text, quote=False) for text in texts]
        return {"q": escaped, "source": source_code, "target": target_code, "format": "html", **key}

    def _send(self, texts: list[str], source: str, target: str, guidance: Guidance | None) -> list[str]:
        # What it finds nothing to translate in is returned just as it was sent.
        echoes = {escape(text, quote=False): text for text in texts}
        return [echoes.get(reply, reply) for reply in super()._send(texts, source, target, guidance)]

    def _identity(self, source: str, target: str) -> list[str]:
        return [*super()._identity(source, target), "html"]

    def _read(self, reply: Any) -> Any:
        return reply["translatedText"]

    def _too_large(self, rejection: Rejection) -> bool:
        return super()._too_large(rejection) or "exceeds text limit" in rejection.message
