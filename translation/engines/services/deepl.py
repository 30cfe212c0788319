"""DeepL API v2."""

from typing import Any

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.guidance import Guidance
from translation.engines.services.web import WebService

# With `prefer_`, a language that has no formality is translated as usual instead of being refused.
FORMALITIES = {"formal": "prefer_more", "informal": "prefer_less"}


class DeepL(WebService):
    name = "deepl"
    label = "DeepL"
    required = ("key",)
    optional = ("url", "formality")
    paid = True

    path = "/v2/translate"
    free_path = "/v2/usage"
    most_texts = 50
    most_size = 122 * 1024  # the limit of 128 KiB covers the whole body, with the context
    concurrency = 4  # each sentence has a context of its own, and so a request of its own
    takes_context = True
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

    def _body(self, texts: list[str], source_code: str, target_code: str, guidance: Guidance | None) -> object:
        body = {"text": texts, "source_lang": source_code, "target_lang": target_code}
        if guidance and any(guidance.context):
            body["context"] = "\n".join(filter(None, guidance.context))
        if guidance and self.settings.formality:
            body["formality"] = FORMALITIES[self.settings.formality]
        return body

    def _check_usage(self, reply: Any) -> None:
        if 0 < reply["character_limit"] <= reply["character_count"]:
            raise EngineError("quota", Complaint.QUOTA.about(service=self.label, status=456))

    def _read(self, reply: Any) -> Any:
        return [translation["text"] for translation in reply["translations"]]
