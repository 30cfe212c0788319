"""The protocol's three routes. A refusal is plain text, which clients show as it is."""

from collections.abc import Mapping

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from revision.checks.intake import MAX_MESSAGE
from revision.clients import addresses, preferences
from revision.clients.languagetool import languages
from revision.clients.languagetool.replies import TooLongError, UnavailableError, reply_to
from revision.engines import catalog
from translation.engines.base import EngineError
from translation.errors import UserError

METHODS = ("GET", "POST", "OPTIONS")
UNKNOWN = "This address or key is unknown, or has been revoked. Make one under Account, Other programs."


@login_not_required
@csrf_exempt
def serve(request: HttpRequest, action: str, secret: str = "") -> HttpResponse:
    """Answer a page of any site, which is safe because no cookie is heeded."""
    if request.method == "OPTIONS":
        response = HttpResponse(status=204)
        response["Access-Control-Allow-Methods"] = ", ".join(METHODS)
        response["Access-Control-Allow-Headers"] = "*, Authorization"
        response["Access-Control-Allow-Private-Network"] = "true"
        response["Access-Control-Max-Age"] = "86400"
    elif request.method in METHODS:
        response = _answer(action, secret, _parameters(request))
    else:
        response = _refusal("Use GET or POST.", 405)
        response["Allow"] = ", ".join(METHODS)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _answer(action: str, secret: str, parameters: Mapping[str, str]) -> HttpResponse:
    if secret:
        owner = addresses.owner_of_address(secret)
    else:
        owner = addresses.owner_of_key(parameters.get("username", ""), parameters.get("apiKey", "").strip())
    # Clients that have a key send it with a text only.
    if owner is None and (secret or action == "check"):
        return _refusal(UNKNOWN, 403)
    if action == "maxtextlength":
        return HttpResponse(str(MAX_MESSAGE), content_type="text/plain")
    if action == "languages":
        engines = [preferences.engine_of(preferences.of(owner))] if owner else list(catalog.all_engines().values())
        return JsonResponse(languages.listed(preferences.sources_of(engines)), safe=False)
    assert owner is not None
    try:
        return JsonResponse(reply_to(owner, parameters), json_dumps_params={"ensure_ascii": False})
    except TooLongError as error:
        return _refusal(str(error), 413)
    except (UnavailableError, EngineError) as error:
        return _refusal(str(error), 503)
    except UserError as error:
        return _refusal(str(error), 400)


def _refusal(message: str, status: int) -> HttpResponse:
    return HttpResponse(f"Error: {message}", status=status, content_type="text/plain; charset=utf-8")


def _parameters(request: HttpRequest) -> dict[str, str]:
    return {name: str(given[name]) for given in (request.GET, request.POST) for name in given}
