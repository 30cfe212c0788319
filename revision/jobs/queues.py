"""The two queues. Their turns wait in the database, and the broker only tells a worker to look there."""

import logging
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

# Someone is waiting for each turn on the first queue, so it never stands behind one on the second.
CHECKS, BULK = "orikaeshi-checks", "orikaeshi-bulk"
QUEUES = {"checks": CHECKS, "bulk": BULK}


def celery_app() -> Any:
    """Imports Celery when it is first needed, since it would double the time that a command takes to start."""
    return import_string(settings.ORIKAESHI_CELERY_APP)


def wake_a_worker(queue: str) -> None:
    """Workers also look by themselves every second, so a broker that is down only delays the work."""
    from kombu.exceptions import OperationalError

    try:
        celery_app().send_task("revision.jobs.tasks.look_for_turns", queue=queue, ignore_result=True)
    except (OperationalError, OSError) as error:
        logger.warning("The broker cannot be reached: %s", error)


def broker_is_up() -> bool:
    from kombu.exceptions import OperationalError

    with celery_app().connection_for_write() as connection:
        try:
            connection.ensure_connection(max_retries=0, timeout=2)
        except (OperationalError, *connection.connection_errors, OSError):
            return False
    return True
