"""Timing the commands, each with its start and its peak memory."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.interfaces import Timing
from benchmarks.interfaces.inputs import Inputs
from benchmarks.live_site import COMMAND

TO_ENGLISH, TO_JAPANESE = ["--from", "ja", "--to", "en"], ["--from", "en", "--to", "ja"]


def by_command(inputs: Inputs) -> Iterator[Timing]:
    memory, backup, output = ["--memory", inputs.name], inputs.folder / "backup.zip", inputs.folder / "notice.en.md"
    commands: dict[str, list[object]] = {
        "Check one sentence": ["analyze", inputs.sentence, "--no-cache"],
        "Check a message": ["analyze", inputs.message, "--no-cache"],
        "Check it, with rewrites of every sentence": ["analyze", inputs.message, "--suggest", "--no-cache"],
        "Analyse a document": ["lint", inputs.document],
        "Analyse its next version": ["lint", inputs.version],
        "Translate a document": ["translate", inputs.document, *TO_ENGLISH, "--output", output, "--no-cache"],
        "Translate lines": ["translate", inputs.lines, *TO_ENGLISH, "--no-cache"],
        "Translate lines with tags": ["translate", inputs.tagged, *TO_JAPANESE, "--markup", "project", "--no-cache"],
        "Evaluate two systems": ["evaluate", inputs.outputs, "--to", "ja", "--column", "one", "--column", "two"],
        "Import a memory": ["tm_import", inputs.tmx, *memory],
        "Search it once": ["tm_search", inputs.sentence, *memory, *TO_ENGLISH],
        "Export it": ["tm_export", *memory],
        "Back up the site": ["backup", backup, "--no-models"],
        "Restore it": ["restore", backup, "--replace"],
    }
    for feature, arguments in commands.items():
        yield feature, _timed(list(map(str, arguments)))


def _timed(arguments: list[str]) -> str:
    start = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:  # the peak that `wait4` gives would include this process's
        status = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
        peak = int(status["VmHWM"].split()[0]) if "VmHWM" in status else peak
        time.sleep(0.02)
    assert process.returncode == (1 if arguments[0] == "lint" else 0), arguments  # some sentence always fails
    return f"{time.perf_counter() - start:.1f} s, {peak // 1024:,} MB"
