"""Azure Translator v3."""

import re
from typing import Any

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.guidance import Guidance
from translation.engines.services.web import WebService

# A resource's own address serves several of Azure's services, each under its path.
RESOURCE = re.compile(r"\.(?:cognitiveservices|services\.ai)\.azure\.(?:com|us|cn)$|\.api\.cognitive\.microsoft\.com$")
RESOURCE_PATH = "/translator/text/v3.0"


class Azure(WebService):
    name = "azure"
    label = "Azure Translator"
    required = ("key",)
    optional = ("region", "url")
    paid = True

    path = "/translate"
    free_path = "/languages"
    most_texts = 1000
    # The limit is 50,000, but the free tier allows about 33,300 a minute and would throttle a larger request for ever.
    most_size = 30_000
    language_codes = {
        "fr-ca": "fr-ca",
        "mn": "mn-Cyrl",
        "no": "nb",
        "pt-pt": "pt-pt",
        "sr": "sr-Cyrl",
        "sr-latn": "sr-Latn",
        "tl": "fil",
        "zh": "zh-Hans",
        "zh-hant": "zh-Hant",
    }
    code_faults = {
        "400003": "language",
        "400019": "language",
        "400023": "language",
        "400035": "language",
        "400036": "language",
        "403001": "quota",
    }

    def _default_url(self) -> str:
        return "https://api.cognitive.microsofttranslator.com"

    def _base_url(self) -> str:
        base = super()._base_url()
        return base + RESOURCE_PATH if RESOURCE.search(base) else base

    def _key_headers(self) -> dict[str, str]:
        headers = {"Ocp-Apim-Subscription-Key": self.settings.key}
        region = self.settings.region.replace(" ", "").lower()  # the portal shows japaneast as Japan East
        if not re.fullmatch("[a-z0-9]*", region):
            raise EngineError("missing", Complaint.BAD_REGION.about())
        if region not in ("", "global"):
            headers["Ocp-Apim-Subscription-Region"] = region
        return headers

    def _size(self, text: str) -> int:
        """Characters, erring on the safe side: one outside the basic plane counts twice."""
        return len(text.encode("utf-16-le")) // 2

    def _query(self, source_code: str = "", target_code: str = "") -> dict[str, str]:
        return {"api-version": "3.0"} | ({"from": source_code, "to": target_code} if target_code else {})

    def _body(self, texts: list[str], source_code: str, target_code: str, guidance: Guidance | None) -> object:
        return [{"Text": text} for text in texts]

    def _read(self, reply: Any) -> Any:
        return [result["translations"][0]["text"] for result in reply]
