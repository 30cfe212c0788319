from tests.standins.server import PLAIN_LANGUAGES, Reply, StandIn

SOURCES = PLAIN_LANGUAGES | {"zh": "zh", "nb": "nb"}
TARGETS = SOURCES | {
    "en-us": "en",
    "en-gb": "en-GB",
    "pt-br": "pt-BR",
    "pt-pt": "pt-PT",
    "zh-hans": "zh-Hans",
    "zh-hant": "zh-Hant",
}
WITH_FORMALITY = {"de", "es", "fr", "ja", "pt-br", "pt-pt"}


def error(status, message):
    return Reply(status, {"message": message})


class DeepLStandIn(StandIn):
    path = "/v2/translate"
    free_path = "/v2/usage"

    def describe(self, request):
        if request.headers["Authorization"] != f"DeepL-Auth-Key {self.key}":
            raise error(403, "Forbidden")
        return {"character_count": 500_000 - (1 if self.quota is None else self.quota), "character_limit": 500_000}

    def accept(self, request):
        """The context is not charged for."""
        self.describe(request)
        if len(request.content) > 128 * 1024:
            raise error(413, "The request size exceeds the limit.")
        body = request.json
        if not isinstance(body.get("text"), list) or not 0 < len(body["text"]) <= 50:
            raise error(400, "Value for 'text' not supported.")
        if body.get("split_sentences", "1") not in ("0", "1", "nonewlines"):
            raise error(400, "Value for 'split_sentences' not supported.")
        for name, languages in (("source_lang", SOURCES), ("target_lang", TARGETS)):
            if body.get(name, "").lower() not in languages:
                raise error(400, f"Value for '{name}' not supported.")
        if not isinstance(body.get("context", ""), str):
            raise error(400, "Value for 'context' not supported.")
        strict = ("more", "less") if body["target_lang"].lower() in WITH_FORMALITY else ()
        if body.get("formality", "default") not in ("default", "prefer_more", "prefer_less", *strict):
            raise error(400, "'formality' is not supported for given 'target_lang'.")
        return body["text"], SOURCES[body["source_lang"].lower()], TARGETS[body["target_lang"].lower()]

    def answer(self, request, translations):
        source = request.json["source_lang"]
        return {"translations": [{"detected_source_language": source, "text": text} for text in translations]}

    def throttled(self):
        return error(429, "Too many requests")

    def out_of_quota(self):
        return error(456, "Quota exceeded")
