"""The `tm_` commands end to end, and fuzzy search against RapidFuzz's full scan. Times are CPU time, on one thread.

    python -m benchmarks.memory ../shared/data/parallel --units 1000000

Half the queries are sentences that the memory lacks, and half are its own with a tenth of their characters changed.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import django
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.tmx import MEASURED, Pair, sample_pairs, save_tmx
from translation.formats.tmx.segments import from_text
from translation.memory.quality import POINT, Query, fold

THRESHOLD, LIMIT = 70, 5


def run(label: str, *arguments: str | Path) -> None:
    script = MEASURED.format("", "from config.cli import main; main()")
    with tempfile.TemporaryFile() as output:
        subprocess.run([sys.executable, "-c", script, *arguments], stdout=output, check=True)
        output.seek(max(0, output.tell() - 100))
        seconds, kilobytes = map(float, output.read().split()[-2:])
    print(f"{label}: {seconds:.1f} s, {kilobytes / 1024:.0f} MB", flush=True)


def time_commands(folder: Path, name: str, pairs: Sequence[Pair]) -> None:
    save_tmx(file := folder / "units.tmx", pairs)
    (query := folder / "query.txt").write_text(pairs[0][0], encoding="utf-8")
    memory, direction, size = ["--memory", name], ["--from", "ja", "--to", "en"], f"{len(pairs):,} units"
    run(f"tm_import, {size}", "tm_import", file, *memory)
    run(f"tm_search, {size}, one query", "tm_search", query, *memory, *direction)
    run(f"tm_add, {size}", "tm_add", "新しい文です。", "A new sentence.", *memory, *direction)
    run(f"tm_search after that, {size}", "tm_search", query, *memory, *direction)
    run(f"tm_concordance, {size}", "tm_concordance", "申請", *memory, *direction)
    run(f"tm_export, {size}", "tm_export", *memory)


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    return function(*arguments, **options), (time.process_time() - start) * 1000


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


def compare(name: str, source: str, target: str, pairs: Sequence[Pair], queries: Sequence[str]) -> None:
    from revision.memories import (
        catalog,
        searches,  # only once Django is set up
    )

    searcher = searches.searcher([catalog.find_memory(name)], source, target)
    keys = [fold(text) for text, _ in pairs]
    ours, theirs, agreed = [], [], 0
    for text in queries:
        query = Query(segment := from_text(text))
        matches, milliseconds = timed(searcher.fuzzy, segment, THRESHOLD, LIMIT)
        ours.append(milliseconds)
        options = {"scorer": Levenshtein.normalized_similarity, "score_cutoff": THRESHOLD / 100, "limit": LIMIT}
        theirs.append(timed(process.extract, query.key, keys, **options)[1])
        found = [(match.source.segment, match.target.segment, match.score) for match in matches]
        agreed += found == full_scan(query, keys, pairs)
    print(
        f"{name}, {source}: {sum(ours) / len(ours):.1f} ms a query (slowest {max(ours):.1f}), full scan "
        f"{sum(theirs) / len(theirs):.0f} ms, {sum(theirs) / sum(ours):.1f}x; {agreed} of {len(queries)} the same",
        flush=True,
    )


def garbled(text: str, chance: random.Random) -> str:
    return "".join(chance.choice(["", chance.choice(text)]) if chance.random() < 0.1 else each for each in text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--units", type=int, default=1_000_000)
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
        run("tm_list, making the database", "tm_list")
        time_commands(Path(folder), "small", pairs[:1000])
        time_commands(Path(folder), "large", pairs)
        for part, pattern in (("Database", "*.sqlite3"), ("Index", "memories/*/*.shard")):
            print(f"{part}: {sum(path.stat().st_size for path in Path(folder).glob(pattern)) / 2**20:.0f} MB")
        django.setup()
        compare("large", "ja", "en", pairs, [ja for ja, _ in asked])
        compare("large", "en", "ja", [(en, ja) for ja, en in pairs], [en for _, en in asked])
        save_tmx(file := Path(folder, "units.tmx"), requests)
        run(f"tm_import, {len(requests):,} units that end alike", "tm_import", file, "--memory", "alike")
        run("tm_import, the same again", "tm_import", file, "--memory", "alike")
        compare("alike", "ja", "en", requests, [f"{ja[: chance.randint(2, 4)]}してください。" for ja, _ in unseen])


if __name__ == "__main__":
    main()
