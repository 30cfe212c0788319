import html

from tests.standins.server import PLAIN_LANGUAGES, Reply, StandIn

LANGUAGES = PLAIN_LANGUAGES | {"zh-CN": "zh-Hans", "zh-TW": "zh-Hant", "no": "nb", "pt-PT": "pt-PT"}


def error(status, message):
    return Reply(status, {"error": {"code": status, "message": message, "errors": [{"message": message}]}})


class GoogleStandIn(StandIn):
    path = "/language/translate/v2"
    free_path = "/language/translate/v2/languages"

    def describe(self, request):
        if request.headers["X-goog-api-key"] != self.key:
            raise error(400, "API key not valid. Please pass a valid API key.")
        return {"data": {"languages": [{"language": code} for code in LANGUAGES]}}

    def accept(self, request):
        self.describe(request)
        if len(request.content) > 100_000:
            raise error(400, "Request payload size exceeds the limit.")
        body = request.json
        if len(body["q"]) > 128:
            raise error(400, "Too many text segments")
        if body["source"] not in LANGUAGES or body["target"] not in LANGUAGES:
            raise error(400, "Invalid Value")
        if body["source"] == body["target"]:
            raise error(400, "Bad language pair")
        return body["q"], LANGUAGES[body["source"]], LANGUAGES[body["target"]]

    def answer(self, request, translations):
        if request.json.get("format", "html") == "html":
            translations = map(html.escape, translations)
        return {"data": {"translations": [{"translatedText": text} for text in translations]}}

    def throttled(self):
        return error(403, "User Rate Limit Exceeded")

    def out_of_quota(self):
        return error(403, "Daily Limit Exceeded")
