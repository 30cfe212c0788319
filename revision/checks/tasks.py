from uuid import UUID

from celery import shared_task

from revision.checks import following_up, running


@shared_task
def advance_check(check_id: str) -> None:
    running.advance(UUID(check_id))


@shared_task
def follow_up(follow_up_id: str) -> None:
    following_up.answer(int(follow_up_id))
