from celery import shared_task

from revision.jobs import worker


@shared_task
def look_for_turns() -> None:
    worker.wake.set()
