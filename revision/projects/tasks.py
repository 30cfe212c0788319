from uuid import UUID

from celery import shared_task

from revision.projects import running


@shared_task
def advance_check(check_id: str) -> None:
    running.advance(UUID(check_id))
