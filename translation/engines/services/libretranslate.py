"""LibreTranslate."""

from typing import Any

from translation.engines.services.web import Rejection, WebService


class LibreTranslate(WebService):
    name = "libretranslate"
    label = "LibreTranslate"
    required = ("url",)
    optional = ("key",)

    path = "/translate"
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

    def _body(self, texts: list[str], source_code: str, target_code: str) -> object:
        key = {"api_key": self.settings.key} if self.settings.key else {}
        return {"q": texts, "source": source_code, "target": target_code, "format": "text", **key}

    def _read(self, reply: Any) -> Any:
        return reply["translatedText"]

    def _too_large(self, rejection: Rejection) -> bool:
        return super()._too_large(rejection) or "exceeds text limit" in rejection.message
