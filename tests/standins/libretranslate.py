import html
import re

from tests.standins.server import PLAIN_LANGUAGES, Reply, StandIn

LANGUAGES = PLAIN_LANGUAGES | {"zh": "zh-Hans", "zt": "zh-Hant", "pb": "pt-BR", "nb": "nb"}


def error(status, message):
    return Reply(status, {"error": message})


def made_like(source, translation):
    """What it does to the translation of plain text, though not to that of HTML."""
    if not translation:
        return source
    marks = "!?.,;。"
    ending = source[-1] if source[-1] in marks else ""
    translation = (translation[:-1] if translation[-1] in marks else translation) + ending
    return translation.lower() if source.islower() else translation.upper() if source.isupper() else translation


class LibreTranslateStandIn(StandIn):
    """With an empty key, it asks for none."""

    path = "/translate"
    free_path = "/languages"
    batch_limit = 32
    character_limit = 30_000

    def accept(self, request):
        body = request.json
        if self.key and not body.get("api_key"):
            raise error(400, "Please contact the server operator to get an API key")
        if self.key and body["api_key"] != self.key:
            raise error(403, "Invalid API key")
        texts = body["q"]
        for size, limit in ((len(texts), self.batch_limit), (sum(map(len, texts)), self.character_limit)):
            if size > limit:
                raise error(400, f"Invalid request: request ({size}) exceeds text limit ({limit})")
        source, target = body["source"].lower(), body["target"].lower()
        for code in (source, target):
            if code not in LANGUAGES:
                raise error(400, f"{code} is not supported")
        if body.get("format") == "html":
            texts = [html.unescape(re.sub("<[^>]*>", "", text)) for text in texts]
        return texts, LANGUAGES[source], LANGUAGES[target]

    def answer(self, request, translations):
        if request.json.get("format") != "html":
            translations = list(map(made_like, request.json["q"], translations))
        return {"translatedText": translations}

    def throttled(self):
        return error(429, "Slowdown: 80 per 1 minute")

    def out_of_quota(self):
        """It has no quota, only rate limits over longer periods."""
        return error(429, "Slowdown: 1000 per 1 day")
