import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import interfaces, scratch_site
from benchmarks.interfaces import Timing
from benchmarks.interfaces.api import by_api, by_languagetool
from benchmarks.interfaces.commands import by_command
from benchmarks.interfaces.inputs import Inputs
from benchmarks.interfaces.pages import by_page
from benchmarks.live_site import add_document, is_done, new_user, poll, serving
from benchmarks.timings import Table

SCALES = {1: "Usual size", 10: "Ten times"}


def timings(inputs: Inputs) -> Iterator[tuple[str, Timing]]:
    """Yield each timing with its interface. Each has a user of its own, so that it finds no translation stored."""
    yield from (("Command", timing) for timing in by_command(inputs))
    with serving() as address:
        client = new_user(address, inputs.name)
        poll(client, add_document(client, ["雨が降った。"]), is_done)  # the bulk worker loads its models
        for interface, use in (("API", by_api), ("Page", by_page), ("LanguageTool", by_languagetool)):
            yield from ((interface, timing) for timing in use(address, inputs))


def main() -> None:
    parser = argparse.ArgumentParser(description=interfaces.__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--scale", type=int, choices=SCALES, help="only this size")
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    for scale in [options.scale] if options.scale else SCALES:
        with tempfile.TemporaryDirectory() as folder, Table(SCALES[scale]) as table:
            for interface, (feature, taken) in timings(Inputs(options.data, Path(folder), scale)):
                print(f"{feature}, by {interface}: {taken}", file=sys.stderr)
                table.put(feature, taken, interface)


main()
