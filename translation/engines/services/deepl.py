"""DeepL API v2."""

from typing import Any

from translation.engines.services.web import WebService


class DeepL(WebService):
    name = "deepl"
    label = "DeepL"
    required = ("key",)
    optional = ("url",)
    paid = True

    path = "/v2/translate"
    most_texts = 50
    most_size = 127 * 1024  # the limit of 128 KiB covers the whole body
    concurrency = 2
    language_codes = {
        "en": "EN-US",
        "en-gb": "EN-GB",
        "es-419": "ES-419",
        "no": "NB",
        "pt": "PT-BR",
        "pt-pt": "PT-PT",
        "zh": "ZH-HANS",
        "zh-hant": "ZH-HANT",
    }
    code_faults = {"456": "quota"}
    message_faults = {"source_lang": "language", "target_lang": "language"}

    def _default_url(self) -> str:
        return "https://api-free.deepl.com" if self.settings.key.endswith(":fx") else "https://api.deepl.com"

    def _key_headers(self) -> dict[str, str]:
        return {"Authorization": f"DeepL-Auth-Key {self.settings.key}"}

    def _codes(self, source: str, target: str) -> tuple[str, str]:
        source_code, target_code = super()._codes(source, target)
        # Only a target may name a variant.
        return source_code.partition("-")[0].upper(), target_code.upper()

    def _body(self, texts: list[str], source_code: str, target_code: str) -> object:
        return {"text": texts, "source_lang": source_code, "target_lang": target_code}

    def _read(self, reply: Any) -> Any:
        return [translation["text"] for translation in reply["translations"]]
