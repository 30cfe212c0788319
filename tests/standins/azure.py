from dataclasses import replace

from tests.standins.server import PLAIN_LANGUAGES, Reply, StandIn

LANGUAGES = PLAIN_LANGUAGES | {"zh-Hans": "zh-Hans", "zh-Hant": "zh-Hant", "nb": "nb", "pt-pt": "pt-PT"}
FREE_CHARACTERS_A_MINUTE = 33_300


def error(code, message):
    return Reply(code // 1000, {"error": {"code": code, "message": message}})


class AzureStandIn(StandIn):
    path = "/translate"
    free_path = "/languages"  # it asks for no key
    region = None  # set it for a regional resource

    @property
    def settings(self):
        return replace(super().settings, region=self.region or "")

    def accept(self, request):
        sent = request.headers["Ocp-Apim-Subscription-Key"], request.headers["Ocp-Apim-Subscription-Region"]
        if sent != (self.key, self.region):
            raise error(401000, "The request is not authorized because credentials are missing or invalid.")
        if request.query.get("api-version") != "3.0":
            raise error(400021, "The API version parameter is missing or invalid.")
        if request.query.get("from") not in LANGUAGES:
            raise error(400035, "The source language is not valid.")
        if request.query.get("to") not in LANGUAGES:
            raise error(400036, "The target language is not valid.")
        texts = [item["Text"] for item in request.json]
        characters = len("".join(texts).encode("utf-16-le")) // 2
        if len(texts) > 1000:
            raise error(400072, "The array of input text has too many elements.")
        if characters > 50_000:
            raise error(400077, "The maximum request size has been exceeded.")
        if characters > FREE_CHARACTERS_A_MINUTE:
            raise self.throttled()
        return texts, LANGUAGES[request.query["from"]], LANGUAGES[request.query["to"]]

    def answer(self, request, translations):
        return [{"translations": [{"text": text, "to": request.query["to"]}]} for text in translations]

    def throttled(self):
        return error(429001, "The server rejected the request because the client has exceeded request limits.")

    def out_of_quota(self):
        return error(403001, "The operation is not allowed because the subscription has exceeded its free quota.")
