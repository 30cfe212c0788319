from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from revision.engines.models import Worker
from revision.queue import BULK, CHECKS, broker_is_up


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        engines_up = list(Worker.objects.alive(CHECKS).values_list("engine_is_up", flat=True))
        bulk_is_served = Worker.objects.alive(BULK).exists()
    except DatabaseError:
        engines_up, bulk_is_served, database_is_up = [], False, False
    else:
        database_is_up = True
    parts = {
        "database": database_is_up,
        "broker": broker_is_up(),
        "worker": bool(engines_up) and bulk_is_served,
        "engine": any(engines_up),
    }
    response = JsonResponse(parts, status=200 if all(parts.values()) else 503)
    response._has_been_logged = True  # type: ignore[attr-defined]  # a probe during start-up is no error
    return response
