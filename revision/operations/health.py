import hashlib

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from revision.checks import resources
from revision.engines import catalog
from revision.jobs.models import Worker
from revision.jobs.queues import BULK, CHECKS, broker_is_up


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        workers = list(Worker.objects.alive())
        installations = {installation_digest(), *(worker.installation for worker in workers)} - {""}
    except DatabaseError:
        workers, installations, database_is_up = [], set(), False
    else:
        database_is_up = True
    parts = {
        "database": database_is_up,
        "broker": broker_is_up(),
        "worker": all(any(queue in worker.queues for worker in workers) for queue in (CHECKS, BULK)),
        "engine": any(worker.engine_is_up for worker in workers),
        "same_models": len(installations) <= 1,
    }
    response = JsonResponse(parts, status=200 if all(parts.values()) else 503)
    response._has_been_logged = True  # type: ignore[attr-defined]  # a probe during start-up is no error
    return response


def installation_digest() -> str:
    """Sum up the installed models. Machines on which this differs would give one sentence different results."""
    engines = [(each.name, each.fingerprint(each.routes[0])) for each in catalog.all_engines().values() if each.folder]
    missing = [resources.missing_signals(source) for source in ("ja", "en")]
    return hashlib.sha256(repr((engines, missing)).encode()).hexdigest()
