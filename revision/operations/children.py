"""The processes that `serve` runs beside the web server."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

RESTART_SECONDS = 10
GRACE_SECONDS = 3


class Children:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._processes: list[subprocess.Popen[bytes]] = []
        self._stopping = threading.Event()
        self._lock = threading.Lock()

    def run(self, *arguments: str) -> subprocess.Popen[bytes] | None:
        # -P, so that a `config` folder where the user stands cannot shadow ours.
        command = [sys.executable, "-P", "-m", "config.cli", *arguments]
        paths = [str(Path(settings.PACKAGE).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        with self._lock:
            if self._stopping.is_set():
                return None
            # A group of its own, so that Ctrl-C reaches only `serve`, which then stops things in order.
            self._processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, process_group=0))
            return self._processes[-1]

    def keep_running(self, *arguments: str) -> None:
        def supervise() -> None:
            while process := self.run(*arguments):
                status = process.wait()
                if not self._stopping.is_set():
                    self._notify(f"The {arguments[0]} stopped (status {status}). It restarts in {RESTART_SECONDS} s.")
                    self._stopping.wait(RESTART_SECONDS)

        threading.Thread(target=supervise, daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            try:
                process.wait(GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
