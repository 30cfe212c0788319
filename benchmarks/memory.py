"""The `tm_` commands end to end, and fuzzy search against RapidFuzz's full scan. Times are CPU time, on one thread.

    python -m benchmarks.memory ../shared/data/parallel [--units 200000]

Half the queries are sentences that the memory lacks, and half are its own with a tenth of their characters changed.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import django
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.sample_documents import Pair
from benchmarks.timings import Table, duration, timed
from benchmarks.tmx import MEASURED, sample_pairs, save_tmx
from translation.formats.tmx.segments import from_text
from translation.memory.quality import POINT, Query, fold

THRESHOLD, LIMIT = 70, 5


def run(*arguments: str | Path) -> str:
    script = MEASURED.format("", "from config.cli import main; main()")
    with tempfile.TemporaryFile() as output:
        subprocess.run([sys.executable, "-c", script, *arguments], stdout=output, check=True)
        output.seek(max(0, output.tell() - 100))
        seconds, kilobytes = map(float, output.read().split()[-2:])
    return f"{duration(seconds)}, {kilobytes / 1024:.0f} MB"


def time_commands(table: Table, folder: Path, name: str, pairs: Sequence[Pair]) -> None:
    save_tmx(file := folder / "units.tmx", pairs)
    (query := folder / "query.txt").write_text(pairs[0][0], encoding="utf-8")
    memory, direction, table.column = ["--memory", name], ["--from", "ja", "--to", "en"], f"{len(pairs):,} units"
    table.put("`tm_import`", run("tm_import", file, *memory))
    table.put("`tm_search`, one query", run("tm_search", query, *memory, *direction))
    table.put("`tm_add`", run("tm_add", "新しい文です。", "A new sentence.", *memory, *direction))
    table.put("`tm_search` after that", run("tm_search", query, *memory, *direction))
    table.put("`tm_concordance`", run("tm_concordance", "申請", *memory, *direction))
    table.put("`tm_export`", run("tm_export", *memory))


def disk_use(folder: Path) -> str:
    sizes = (sum(path.stat().st_size for path in folder.glob(each)) for each in ("*.sqlite3", "memories/*/*.shard"))
    return "; ".join(f"{size / 2**20:.0f} MB" for size in sizes)


def full_scan(query: Query, keys: list[str], pairs: Sequence[Pair]) -> list[tuple[str, str, int]]:
    """Find the right answer, by scoring in full everything that is near enough."""
    near = process.extract(
        query.key, keys, scorer=Levenshtein.normalized_similarity, score_cutoff=THRESHOLD / 100 - 0.01, limit=None
    )
    ranked = sorted(((query.quality(from_text(pairs[place][0])), place) for _, _, place in near), reverse=True)
    matches = [
        (from_text(pairs[place][0]), from_text(pairs[place][1]), quality // POINT)
        for quality, place in ranked
        if quality >= THRESHOLD * POINT
    ]
    return list(dict.fromkeys(matches))[:LIMIT]


def compare(table: Table, name: str, languages: Pair, pairs: Sequence[Pair], queries: Sequence[str]) -> None:
    from revision.memories import catalog, searches

    searcher = searches.searcher([catalog.find_memory(name)], *languages)
    keys = [fold(text) for text, _ in pairs]
    scan = partial(process.extract, scorer=Levenshtein.normalized_similarity, score_cutoff=THRESHOLD / 100, limit=LIMIT)
    ours, theirs, agreed = [], [], 0
    for text in queries:
        query = Query(segment := from_text(text))
        matches, seconds = timed(partial(searcher.fuzzy, segment, THRESHOLD, LIMIT))
        ours.append(seconds)
        theirs.append(timed(partial(scan, query.key, keys))[1])
        found = [(match.source.segment, match.target.segment, match.score) for match in matches]
        agreed += found == full_scan(query, keys, pairs)
    row = f"{len(pairs):,} {name} units, from {languages[0]}"
    table.put(row, duration(sum(ours) / len(ours)), "A query")
    table.put(row, duration(max(ours)), "The slowest")
    table.put(row, duration(sum(theirs) / len(theirs)), "Full scan")
    table.put(row, f"{sum(theirs) / sum(ours):.1f}x", "Our speed")
    table.put(row, f"{agreed} of {len(queries)}", "The same matches")


def garbled(text: str, chance: random.Random) -> str:
    return "".join(chance.choice(["", chance.choice(text)]) if chance.random() < 0.1 else each for each in text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--units", type=int, default=200_000)
    parser.add_argument("--queries", type=int, default=100)
    options = parser.parse_args()
    half, chance = options.queries // 2, random.Random(0)
    pairs = sample_pairs(options.corpora, options.units + half)
    unseen, pairs = pairs[:half], pairs[half:]
    asked = unseen + [(garbled(ja, chance), garbled(en, chance)) for ja, en in chance.sample(pairs, half)]
    requests = [(f"{ja[: chance.randint(2, 6)]}してください。", en[:20]) for ja, en in pairs[: options.units // 5]]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ORIKAESHI_HOME=folder, DJANGO_SETTINGS_MODULE="config.settings")
        run("tm_list")  # makes the database
        with Table("Command") as table:
            time_commands(table, Path(folder), "small", pairs[: len(pairs) // 10])
            time_commands(table, Path(folder), "varied", pairs)
            table.put("Database and index, of both", disk_use(Path(folder)))
            save_tmx(file := Path(folder, "units.tmx"), requests)
            table.column = f"{len(requests):,} that end alike"
            table.put("`tm_import`", run("tm_import", file, "--memory", "alike"))
            table.put("`tm_import`, the same again", run("tm_import", file, "--memory", "alike"))
        django.setup()
        with Table("Fuzzy search") as table:
            compare(table, "varied", ("ja", "en"), pairs, [ja for ja, _ in asked])
            compare(table, "varied", ("en", "ja"), [(en, ja) for ja, en in pairs], [en for _, en in asked])
            short = [f"{ja[: chance.randint(2, 4)]}してください。" for ja, _ in unseen]
            compare(table, "alike", ("ja", "en"), requests, short)


if __name__ == "__main__":
    main()
