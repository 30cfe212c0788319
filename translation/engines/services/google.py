"""Google Cloud Translation v2 (Basic)."""

from typing import Any

from translation.engines.guidance import Guidance
from translation.engines.services.web import WebService


class Google(WebService):
    name = "google"
    label = "Google Cloud Translation"
    required = ("key",)
    optional = ("url",)
    paid = True

    path = "/language/translate/v2"
    free_path = "/language/translate/v2/languages"
    most_texts = 128
    most_size = 99_000  # the limit of 100 KB covers the whole body
    concurrency = 2
    language_codes = {"fr-ca": "fr-CA", "nb": "no", "pt-pt": "pt-PT", "zh": "zh-CN", "zh-hant": "zh-TW"}
    # Google answers 400 or 403 to nearly everything, and only the message tells the cases apart.
    message_faults = {
        "Rate Limit Exceeded": "throttled",
        "Daily Limit Exceeded": "quota",
        "API key": "key",
        "Bad language pair": "language",
        "Invalid Value": "language",  # the codes are the only values here that can be invalid
    }

    def _default_url(self) -> str:
        return "https://translation.googleapis.com"

    def _key_headers(self) -> dict[str, str]:
        return {"X-goog-api-key": self.settings.key}

    def _body(self, texts: list[str], source_code: str, target_code: str, guidance: Guidance | None) -> object:
        # The default format is HTML, which escapes the reply.
        return {"q": texts, "source": source_code, "target": target_code, "format": "text"}

    def _read(self, reply: Any) -> Any:
        return [translation["translatedText"] for translation in reply["data"]["translations"]]
