from celery import shared_task

from revision.engines.trials import run_trial


@shared_task
def try_engine(engine_id: str) -> None:
    run_trial(int(engine_id))
