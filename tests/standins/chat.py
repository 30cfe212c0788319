import json
import re
from dataclasses import replace
from itertools import count

from tests.standins.server import Reply, StandIn

NUMBERS = count()


def error(status, code, message):
    return Reply(status, {"error": {"message": message, "type": code, "code": code}})


# What each kind of server answers, with a 400, to a parameter's value that it does not take.
FLAVOURS = {
    "ollama": {},
    "reasoning": {
        ("temperature", 0): "Unsupported value: 'temperature' does not support 0 with this model.",
        ("reasoning_effort", "none"): "Unsupported value: 'reasoning_effort' does not support 'none' with this model.",
    },
    "plain": {
        ("reasoning_effort", "none"): "Unrecognized request argument supplied: reasoning_effort",
        ("reasoning_effort", "low"): "Unrecognized request argument supplied: reasoning_effort",
        ("response_format", "json_schema"): "'response_format' of type 'json_schema' is not supported with this model.",
    },
}


class ChatStandIn(StandIn):
    """Its languages are the first two bracketed tags of the system message. With an empty key, it asks for none.

    Asked for JSON, it hands the user's message to `judge`, and sends back what that returns.
    """

    prefix = "/v1"
    path = "/chat/completions"
    free_path = "/models"
    model = "stand-in-model"
    flavour = "ollama"
    api_version = None  # set it to be a deployment of Azure OpenAI
    finish_reason = "stop"
    thoughts = 0  # requests that it reasoned about first
    judge = None

    def __enter__(self):
        self.model = f"{self.model}-{next(NUMBERS)}"  # a port is used again, and clients remember what was refused
        return super().__enter__()

    @property
    def settings(self):
        return replace(super().settings, model=self.model)

    def describe(self, request):
        if request.query.get("api-version") != self.api_version:
            raise error(404, "404", "Resource not found")
        header, scheme = ("api-key", "") if self.api_version else ("Authorization", "Bearer ")
        sent = request.headers.get(header, "")
        if self.key and sent != scheme + self.key:
            key = sent.removeprefix(scheme)
            raise error(401, "invalid_api_key", f"Incorrect API key provided: {key[:8]}****{key[-4:]}.")
        return {"object": "list", "data": [{"id": self.model}]}

    def accept(self, request):
        self.describe(request)
        body = request.json
        if body["model"] != self.model:
            raise error(404, "model_not_found", f"The model `{body['model']}` does not exist.")
        asked = body | {"response_format": body.get("response_format", {}).get("type")}
        for (name, value), message in FLAVOURS[self.flavour].items():
            if asked.get(name) == value:
                raise error(400, "unsupported_value", message)
        self.thoughts += self.flavour != "plain" and body.get("reasoning_effort") != "none"
        messages = {message["role"]: message["content"] for message in body["messages"]}
        source, target, *_ = [*re.findall(r"\(([\w-]+)\)", messages["system"]), "", ""]
        return [messages["user"]], source, target

    def work(self, request, text, source, target):
        if "response_format" not in request.json:
            return super().work(request, text, source, target)
        reply = self.judge(json.loads(text))
        return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)

    def answer(self, request, translations):
        messages = [{"role": "assistant", "content": text} for text in translations]
        return {"choices": [{"index": 0, "message": each, "finish_reason": self.finish_reason} for each in messages]}

    def throttled(self):
        return error(429, "rate_limit_exceeded", "Rate limit reached for requests")

    def out_of_quota(self):
        return error(429, "insufficient_quota", "You exceeded your current quota.")
