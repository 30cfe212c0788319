"""Refusing a request that is too large, or one too many, before any work is done on it."""

import hashlib
import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from revision.clients.addresses import secret_in
from revision.operations.middleware import Handler
from revision.operations.refusals import refusal

MINUTE = 60


def limit_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _refuse_size(request) or _refuse_rate(request) or get_response(request)

    return middleware


def _refuse_size(request: HttpRequest) -> HttpResponse | None:
    """Refuse a body that is too large. Files are spooled to disk, and each importer has a limit of its own."""
    length, most = str(request.META.get("CONTENT_LENGTH", "")), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if request.content_type == "multipart/form-data" or not length.isdecimal() or int(length) <= most:
        return None
    return refusal(request, _("This is larger than %(size)s MB. Send it as a file.") % {"size": most // 10**6}, 413)


def _refuse_rate(request: HttpRequest) -> HttpResponse | None:
    """Refuse too many requests.

    They are counted in each web process, for each token or account, since behind a proxy an address tells nobody apart.
    """
    who = request.user.pk or request.headers.get("Authorization") or secret_in(request)
    if not who:
        return None
    minute, second = divmod(int(time.time()), MINUTE)
    key = f"requests-{minute}-{hashlib.sha256(str(who).encode()).hexdigest()}"
    cache.add(key, 0, 2 * MINUTE)
    if cache.incr(key) <= settings.ORIKAESHI_REQUESTS_A_MINUTE:
        return None
    response = refusal(request, _("There have been too many requests. Try again in a minute."), 429)
    response["Retry-After"] = str(MINUTE - second)
    return response
