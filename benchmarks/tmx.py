"""The TMX and XLIFF readers against translate-toolkit's (`pip install translate-toolkit`).

    python -m benchmarks.tmx ../shared/data/parallel [--units 200000]

Each reads the text of every segment, in a process of its own. An XLIFF file has a tenth as many units. Of its tags,
translate-toolkit keeps only the text inside them, and it keeps neither a segment's status nor its place in the file.
"""

import argparse
import lzma
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmarks import sample_documents
from benchmarks.sample_documents import Pair
from benchmarks.timings import Table, duration
from translation.formats.tmx.model import HEADER_DEFAULTS, Header, Unit, Variant
from translation.formats.tmx.segments import from_text
from translation.formats.tmx.writer import write_tmx

# Each is an import, and a statement that reads the text of every segment.
TMX_READERS = {
    "translate-toolkit": (
        "from translate.storage.tmx import tmxfile",
        "for unit in tmxfile(open(sys.argv[1], 'rb')).units: unit.source, unit.target",
    ),
    "Orikaeshi": (
        "from translation.formats.tmx.reader import read_tmx",
        "for unit in read_tmx(open(sys.argv[1], 'rb'), '')[1]: [each.segment for each in unit.variants]",
    ),
}
XLIFF_READERS = {
    "translate-toolkit": (
        "from translate.storage.xliff import xlifffile",
        "for unit in xlifffile(open(sys.argv[1], 'rb')).units: unit.source, unit.target",
    ),
    "Orikaeshi": (
        "from translation.formats.documents import open_document",
        "for passage in open_document(open(sys.argv[1], 'rb'), 'a.xlf', 'ja').passages(): pass",
    ),
}
XLIFF_FILES = {
    "a pair of tags in each, untranslated": (sample_documents.NUMBERED, False),
    "no tags, translated": (sample_documents.PLAIN, True),
    "a pair of tags in each, translated": (sample_documents.NUMBERED, True),
    "three native codes in each, translated": (sample_documents.NATIVE, True),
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


def compare(table: Table, row: str, readers: Mapping[str, tuple[str, str]], path: Path) -> None:
    times = []
    for name, reader in readers.items():
        output = subprocess.check_output([sys.executable, "-c", MEASURED.format(*reader), path])
        seconds, kilobytes = map(float, output.split())
        table.put(row, f"{duration(seconds)}, {kilobytes / 1024:.0f} MB", name)
        times.append(seconds)
    table.put(row, f"{times[0] / times[1]:.2f}x", "Our speed, against theirs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--units", type=int, default=200_000)
    options = parser.parse_args()
    pairs = sample_pairs(options.corpora, options.units)
    with tempfile.TemporaryDirectory() as folder, Table("File") as table:
        path = Path(folder, "units")
        for count in (options.units // 10, options.units):
            save_tmx(path, pairs[:count])
            compare(table, f"TMX, {count:,} units", TMX_READERS, path)
        for count in (options.units // 100, options.units // 10):
            for kind, (pattern, is_translated) in XLIFF_FILES.items():
                path.write_bytes(sample_documents.xliff(pairs[:count], pattern, is_translated=is_translated))
                compare(table, f"XLIFF, {count:,} units: {kind}", XLIFF_READERS, path)


if __name__ == "__main__":
    main()
