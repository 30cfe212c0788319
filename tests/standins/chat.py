import re
from dataclasses import replace

from tests.standins.server import Reply, StandIn


def error(status, code, message):
    return Reply(status, {"error": {"message": message, "type": code, "code": code}})


class ChatStandIn(StandIn):
    """Its languages are the two bracketed tags of the system message. With an empty key, it asks for none."""

    prefix = "/v1"
    path = "/chat/completions"
    model = "stand-in-model"
    finish_reason = "stop"

    @property
    def settings(self):
        return replace(super().settings, model=self.model)

    def accept(self, request):
        sent = request.headers.get("Authorization", "")
        if self.key and sent != f"Bearer {self.key}":
            key = sent.removeprefix("Bearer ")
            raise error(401, "invalid_api_key", f"Incorrect API key provided: {key[:8]}****{key[-4:]}.")
        body = request.json
        if body["model"] != self.model:
            raise error(404, "model_not_found", f"The model `{body['model']}` does not exist.")
        messages = {message["role"]: message["content"] for message in body["messages"]}
        source, target = re.findall(r"\(([\w-]+)\)", messages["system"])
        return [messages["user"]], source, target

    def answer(self, request, translations):
        messages = [{"role": "assistant", "content": text} for text in translations]
        return {"choices": [{"index": 0, "message": each, "finish_reason": self.finish_reason} for each in messages]}

    def throttled(self):
        return error(429, "rate_limit_exceeded", "Rate limit reached for requests")

    def out_of_quota(self):
        return error(429, "insufficient_quota", "You exceeded your current quota.")
