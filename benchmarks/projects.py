"""A large project: its import, pages and export, and bulk analysis against the engine alone.

    E=../shared/data/eval; python -m benchmarks.projects $E/business.tsv --home ~/.orikaeshi

The table's sentences are analysed for real. The large document repeats them, with copies of those results.
"""

import argparse
import csv
import io
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

from benchmarks import scratch_site
from benchmarks.sentences import read_sentences

if TYPE_CHECKING:
    from revision.projects.models import Document, Membership


def imported(member: "Membership", texts: Sequence[str], count: int) -> "Document":
    from revision.jobs import turns
    from revision.projects.documents import uploads

    with TemporaryFile() as file:
        table = io.TextIOWrapper(file, "utf-8", newline="", write_through=True)
        csv.writer(table).writerow(["id", "source"])
        csv.writer(table).writerows(zip(range(count), cycle(texts), strict=False))
        document = uploads.upload(member, file, "table.csv")
    uploads.accept(member, document)
    turns.take_here(document)
    return document


def report_bulk(member: "Membership", texts: Sequence[str], measure: str) -> "Document":
    from revision.engines import catalog, loading
    from revision.jobs import turns
    from revision.projects import configuration
    from revision.projects.documents import analysis
    from translation.engines.store import MemoryStore

    configuration.change(member, measure=measure)
    turns.take_here(imported(member, texts, 8))  # loads the models
    engine = vars(loading.load(catalog.find(), MemoryStore()))["_engine"]
    translate = engine.translate
    sent: dict[tuple[str, str], list[str]] = defaultdict(list)

    def noting(batch: Sequence[str], source: str, target: str) -> list[str]:
        sent[source, target] += batch
        return translate(batch, source, target)

    document = imported(member, texts, len(texts))
    vars(engine)["translate"], start = noting, time.perf_counter()
    while document.is_active:
        turns.take_here(document)
    seconds = time.perf_counter() - start
    del vars(engine)["translate"]
    raw = timed(lambda: [translate(batch, *pair) for pair, batch in sent.items()])
    rate = document.sentence_count / seconds
    print(f"Bulk analysis, {measure}: {rate:.0f} sentences a second, {raw / seconds:.0%} of the engine's throughput")
    least, most = analysis.cost_range(member.project, document.sentences.all())
    characters = sum(len(text) for batch in sent.values() for text in batch)
    from revision.projects.models import Verdict

    flagged = document.sentences.filter(verdict__lt=Verdict.PASSED).count() / document.sentence_count
    print(f"  {flagged:.0%} flagged, and {characters:,} characters were sent; the estimate is {least:,} to {most:,}")
    return document


def copy_results(sample: "Document", document: "Document") -> None:
    from revision.projects.models import Translation
    from revision.projects.sentences import ranks
    from revision.projects.sentences.batches import in_batches

    fields = ["language", "revision", "setup", "score", "verdict", "text", "analysis"]
    known = Translation.objects.filter(sentence__document=sample).values("sentence__text", *fields)
    results = {row.pop("sentence__text"): row for row in map(dict, known)}
    for batch in in_batches(document.sentences.all()):
        Translation.objects.bulk_create(Translation(sentence=each, **results[each.text]) for each in batch)
        ranks.rerank(document.project, [each.pk for each in batch])


def report_size(member: "Membership", sample: "Document", texts: Sequence[str], rows: int) -> "Document":
    from revision.projects.documents import exports

    with measured(f"Import of {rows:,} rows"):
        document = imported(member, texts, rows)
    copy_results(sample, document)
    with measured("Its export"):
        exports.download(member, document).close()
    return document


def report_pages(member: "Membership", document: "Document") -> None:
    from django.test import Client

    client = Client(headers={"Host": "localhost"})
    client.force_login(member.user)
    project = f"/projects/{member.project_id}"
    sentence = document.sentences.get(position=document.sentence_count // 2).pk
    paths = [f"{project}/", f"/projects/documents/{document.pk}/", f"/projects/documents/{document.pk}/read/?page=200"]
    queries = ["state=open", "page=2000", "q=会議", "q=meeting&within=en", "show=flagged", "show=stale"]
    paths += [f"{project}/queue/?{query}" for query in [*queries, f"document={document.pk}&state=open"]]
    paths += [f"/projects/sentences/{sentence}/?state=open", f"/api{project}/sentences/?state=open", "/projects/to-do/"]
    for path in paths:
        assert client.get(path).status_code == 200
        print(f"{statistics.median(timed(client.get, path) for _ in range(5)) * 1000:5.0f} ms  {path}")


@contextmanager
def measured(name: str) -> Iterator[None]:
    """Measure a step's time and memory. This needs Linux, which lets a process reset its peak."""

    def megabytes(field: str) -> float:
        status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
        return int(status[field].split()[0]) / 1000

    Path("/proc/self/clear_refs").write_text("5")
    before, start = megabytes("VmRSS"), time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - start:.1f} s, and {megabytes('VmHWM') - before:.0f} MB more at its peak")


def timed(job: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--sentences", type=int, default=500, help="to analyse")
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    from revision.accounts.models import User
    from revision.engines import catalog
    from revision.projects import configuration

    texts = list(dict.fromkeys(read_sentences(options.file)))[: options.sentences]
    owner = User.objects.create_user("owner")
    member = configuration.create(owner, name="Large", source="ja", engines={"en": catalog.find().name})
    report_bulk(member, texts, "paper")
    sample = report_bulk(member, texts, "meaning")
    report_size(member, sample, texts, options.rows // 10)
    document = report_size(member, sample, texts, options.rows)
    print(f"Pages, with {member.project.sentences.count():,} sentences in the project:")
    report_pages(member, document)


if __name__ == "__main__":
    main()
