import ctypes
import os
import platform
import signal
import sys
import threading
import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_shutting_down

from revision import commands
from revision.jobs import presence
from revision.jobs.queues import QUEUES, celery_app
from revision.operations import upkeep

M_ARENA_MAX, HEAPS = -8, 2


class Command(commands.Command):
    help = "Start a worker. `serve` starts one for checks and one for documents."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", choices=list(QUEUES), help="take only checks, or only whole documents")
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *, only: str | None, supervised: bool, **options: Any) -> None:
        queues = [QUEUES[only]] if only else list(QUEUES.values())
        if platform.libc_ver()[0] == "glibc":
            # Otherwise each turn's thread keeps a heap of its own: eight long sentences then take 2.0 GB, not 1.3.
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, HEAPS)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        if supervised:
            threading.Thread(target=_stop_with_parent, daemon=True).start()
        # Celery warns root about pickled messages, and ours are JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        worker_shutting_down.connect(_leave_at_once)
        try:
            upkeep.start(queues)
            # One process, with no children: the models load once, and a model's threads survive no fork.
            celery_app().Worker(
                queues=queues, pool="solo", quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True
            ).start()
        finally:
            presence.leave()


def _stop_with_parent() -> None:
    """Stop when the pipe from `serve` closes, which it does however that process ends."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def _leave_at_once(**details: Any) -> None:
    """Exit at once. Celery's orderly exit takes seconds, and a worker holds nothing that another cannot take over."""
    try:
        presence.leave()
    finally:
        os._exit(0)
