"""Results pages, the dashboard, and downloads from a real server beside pandas. All the data is scripted.

    python -m benchmarks.reports [--rows 100000]

With DATABASE_URL, it fills that database, which must be an empty one. Each cell has the server's processor time
and its peak memory, so it needs Linux. Everything is timed at a tenth of the size too.
"""

import argparse
import os
import re
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from benchmarks import scratch_site
from benchmarks.timings import Table, duration

if TYPE_CHECKING:
    from revision.accounts.models import User

SERVER = "import socket, sys, waitress, config.wsgi as site; "
SERVER += "waitress.serve(site.application, sockets=[socket.socket(fileno=int(sys.argv[1]))])"
# Each peer is given the same rows from the same query.
PEER = """
import django, sys, tempfile; django.setup()
from revision.reports.study.tables import tables
from revision.studies.models import Study
_, header, rows = tables(Study.objects.get(pk=sys.argv[1]))[0].sheet()
out = tempfile.TemporaryFile()
import {}
print(flush=True); input()
{}
print(flush=True); input()
"""
PEERS = {
    "csv": ("pandas", "pandas.DataFrame(rows, columns=header).to_csv(out, encoding='utf-8-sig')"),
    "jsonl": ("pandas", "pandas.DataFrame(rows, columns=header).to_json(out, orient='records', lines=True)"),
    "xlsx": ("pandas, openpyxl", "pandas.DataFrame(rows, columns=header).to_excel(out, engine='openpyxl')"),
}


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds so far, and the peak of memory in MB."""
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) / 1000


@contextmanager
def server(token: str) -> Iterator[tuple[httpx.Client, int]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", SERVER, str(listener.fileno())]
        process = subprocess.Popen(command, pass_fds=[listener.fileno()])
        address, headers = f"http://127.0.0.1:{listener.getsockname()[1]}", {"Authorization": f"Bearer {token}"}
        try:
            with httpx.Client(base_url=address, headers=headers, timeout=600, trust_env=False) as client:
                client.get("/api/engines/").raise_for_status()
                yield client, process.pid
        finally:
            process.kill()


def fetch(client: httpx.Client, pid: int, path: str, pause: float = 0) -> str:
    start = usage(pid)[0]
    with client.stream("GET", path) as response:
        time.sleep(pause)  # a slow reader, so that the server's own buffer fills
        deque(response.raise_for_status().iter_raw(), maxlen=0)
    seconds, peak = usage(pid)
    return f"{duration(seconds - start)}, {peak:.0f} MB"


def peer(suffix: str, study: int) -> str:
    command = [sys.executable, "-c", PEER.format(*PEERS[suffix]), str(study)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdin and process.stdout
        readings = []
        for _ in range(2):
            process.stdout.readline()
            readings.append(usage(process.pid))
            process.stdin.write(b"\n")
    return f"{duration(readings[1][0] - readings[0][0])}, {readings[1][1]:.0f} MB"


def time_dashboard(owner: "User", token: str, sentences: int) -> None:
    from benchmarks import scripted_rows

    with server(token) as (client, pid), Table("Dashboard") as table:
        client.get("/api/dashboard/")  # loads its code
        for added, total in ((1, sentences // 10), (9, sentences)):
            scripted_rows.projects(owner, added, sentences // 10)
            table.column = f"{total:,} sentences"
            for by in ("project", "person"):
                table.put(f"By {by}", fetch(client, pid, f"/api/dashboard/?by={by}"))
            table.put("Its rows as CSV", fetch(client, pid, "/api/dashboard/automatic.csv"))


def time_results(owner: "User", token: str) -> None:
    from benchmarks import scripted_rows

    with server(token) as (client, pid), Table("Results of a study") as table:
        sizes = [(24, 40), (24, 40), (24, 400), (24, 1000), (200, 200)]
        for number, (participants, sentences) in enumerate(sizes):
            path = f"/api/studies/{scripted_rows.study(owner, participants, sentences).pk}/results/"
            row = f"{participants} participants, {sentences:,} sentences" + ("" if number else ", after a start")
            for column in ("First request", "Later ones"):
                table.put(row, fetch(client, pid, path), column)


def time_downloads(owner: "User", token: str, most_rows: int) -> None:
    from benchmarks import scripted_rows

    with Table("`observations`") as table:
        for rows in (most_rows // 10, most_rows):
            study = scripted_rows.study(owner, rows // 100 // scripted_rows.RATERS, 100).pk
            for suffix in PEERS:
                path = f"/api/studies/{study}/results/observations.{suffix}"
                if rows < most_rows:
                    table.put(suffix, peer(suffix, study), f"pandas, {rows:,} rows")
                with server(token) as (client, pid):
                    table.put(suffix, fetch(client, pid, path, pause=rows / 2e5), f"{rows:,} rows")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=100_000)
    rows = parser.parse_args().rows
    scratch_site.set_up(Path("none"))
    from revision.accounts.models import ApiToken, User

    owner = User.objects.create_user("scripted", is_staff=True)
    token = ApiToken(owner=owner).issue()
    time_dashboard(owner, token, rows)
    time_results(owner, token)
    time_downloads(owner, token, rows)


if __name__ == "__main__":
    main()
