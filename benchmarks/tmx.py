"""The TMX reader against translate-toolkit's (`pip install translate-toolkit`), each in a process of its own.

python -m benchmarks.tmx ../shared/data/parallel --units 200000
"""

import argparse
import lzma
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from translation.formats.tmx.model import HEADER_DEFAULTS, Header, Unit, Variant
from translation.formats.tmx.segments import from_text
from translation.formats.tmx.writer import write_tmx

Pair = tuple[str, str]  # Japanese, English

# Each is an import, and a statement that reads the text of every segment.
READERS = {
    "translate-toolkit": (
        "from translate.storage.tmx import tmxfile",
        "for unit in tmxfile(open(sys.argv[1], 'rb')).units: unit.source, unit.target",
    ),
    "Orikaeshi": (
        "from translation.formats.tmx.reader import read_tmx",
        "for unit in read_tmx(open(sys.argv[1], 'rb'), '')[1]: [each.segment for each in unit.variants]",
    ),
}
# The peak that `getrusage` gives a child includes its parent's, so this asks Linux.
MEASURED = """
import re, sys, time
{}
start = time.process_time()
{}
print(time.process_time() - start, re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])
"""


def sample_pairs(corpora: Path, count: int) -> list[Pair]:
    """Take pairs from all the corpora, in a random order that is always the same."""
    lines: list[str] = []
    for path in sorted(corpora.glob("*.tsv.xz")):
        if path.name != "edict_common.tsv.xz":  # part of another
            lines += lzma.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")
    cells = (line.partition("\t") for line in random.Random(0).sample(lines, count))
    return [(japanese, english) for japanese, _, english in cells]


def save_tmx(path: Path, pairs: Iterable[Pair]) -> None:
    units = (
        Unit([Variant("ja", from_text(ja), {}, []), Variant("en", from_text(en), {}, [])], {"tuid": str(number)}, [])
        for number, (ja, en) in enumerate(pairs)
    )
    with path.open("w", encoding="utf-8") as output:
        output.writelines(write_tmx(Header(HEADER_DEFAULTS | {"srclang": "ja"}, [], []), units))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--units", type=int, default=200_000)
    options = parser.parse_args()
    pairs = sample_pairs(options.corpora, options.units)
    with tempfile.TemporaryDirectory() as folder:
        for count in (options.units // 10, options.units):
            save_tmx(path := Path(folder, "units.tmx"), pairs[:count])
            for name, reader in READERS.items():
                output = subprocess.check_output([sys.executable, "-c", MEASURED.format(*reader), path])
                seconds, kilobytes = map(float, output.split())
                print(f"{count:,} units, {name}: {seconds:.2f} CPU seconds, {kilobytes / 1024:.0f} MB")


if __name__ == "__main__":
    main()
