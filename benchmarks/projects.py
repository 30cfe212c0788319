"""A large project: its import, pages, To do, digest and export, a large glossary, and bulk analysis.

    E=../shared/data/eval; python -m benchmarks.projects $E/business.tsv --home ~/.orikaeshi

The table's sentences are analysed for real, by the clock, and compared with the engine alone. The large document
repeats them, with copies of those results, and the glossary's terms are cut from them. All but the analysis is in
processor time, and is timed at a tenth of its size too.
"""

import argparse
import csv
import io
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from benchmarks import scratch_site
from benchmarks.sentences import read_sentences
from benchmarks.timings import Table, duration

if TYPE_CHECKING:
    from revision.accounts.models import User
    from revision.projects.models import Document, Membership


def new_project(owner: "User") -> "Membership":
    from revision.engines import catalog
    from revision.projects import configuration

    return configuration.create(owner, name="Large", source="ja", engines={"en": catalog.find().name})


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


def time_analysis(table: Table, member: "Membership", texts: Sequence[str], measure: str) -> "Document":
    from revision.engines import catalog, loading
    from revision.jobs import turns
    from revision.projects import configuration
    from revision.projects.documents import analysis
    from revision.projects.models import Verdict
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
    start = time.perf_counter()
    for pair, batch in sent.items():
        translate(batch, *pair)
    alone = time.perf_counter() - start
    flagged = document.sentences.filter(verdict__lt=Verdict.PASSED).count() / document.sentence_count
    least, most = analysis.cost_range(member.project, document.sentences.all())
    table.put(measure, f"{document.sentence_count / seconds:.0f}", "Sentences a second")
    table.put(measure, f"{alone / seconds:.0%}", "Of the engine's throughput")
    table.put(measure, f"{flagged:.0%}", "Flagged")
    table.put(measure, f"{sum(len(text) for batch in sent.values() for text in batch):,}", "Characters sent")
    table.put(measure, f"{least:,} to {most:,}", "Their estimate")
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


def time_size(table: Table, member: "Membership", sample: "Document", texts: Sequence[str], rows: int) -> None:
    from revision.projects.documents import exports

    table.column = f"{rows:,} sentences"
    with measured(table, "Upload and import a table"):
        document = imported(member, texts, rows)
    copy_results(sample, document)
    with measured(table, "Export it"):
        exports.download(member, document).close()
    time_pages(table, member, document)
    time_attention(table, member, document)


def time_pages(table: Table, member: "Membership", document: "Document") -> None:
    client, project = scratch_site.browser(member.user), f"/projects/{member.project_id}"
    middle = document.sentences.get(position=document.sentence_count // 2).pk
    pages = {
        "Project": f"{project}/",
        "Document": f"/projects/documents/{document.pk}/",
        "Reader's page, halfway": f"/projects/documents/{document.pk}/read/?at={middle}",
        "Sentence": f"/projects/sentences/{middle}/?state=open",
        "Queue": f"{project}/queue/?state=open",
        "Queue, by the API": f"/api{project}/sentences/?state=open",
        "Queue, the last page": f"{project}/queue/?page={document.sentence_count}",
        "Queue of one document": f"{project}/queue/?document={document.pk}&state=open",
        "Queue of flagged sentences": f"{project}/queue/?show=flagged",
        "Queue of stale sentences": f"{project}/queue/?show=stale",
        "Search in the source": f"{project}/queue/?q=会議",
        "Search in the translations": f"{project}/queue/?q=meeting&within=en",
    }
    for name, path in pages.items():
        table.time(name, partial(client.get, path), 3)


def time_attention(table: Table, member: "Membership", document: "Document") -> None:
    """A tenth of the sentences wait for review, a tenth are assigned, and a hundredth have someone else's comment."""
    from django.db.models.functions import Mod
    from django.test import override_settings

    from revision.jobs import lifecycle, turns
    from revision.notifications.models import mailbox_of
    from revision.projects.models import Comment, Revision, Sentence

    sentences = document.sentences.alias(turn=Mod("position", 100))
    sentences.filter(turn__lt=10).update(state=Sentence.State.REVISED)
    sentences.filter(turn__gte=90).update(assignee=member.user)
    commented = Revision.objects.filter(sentence__in=sentences.filter(turn=50)).values_list("sentence", "pk")
    Comment.objects.bulk_create(Comment(sentence_id=key, revision_id=own, text="Why?") for key, own in commented)
    client, mailbox = scratch_site.browser(member.user), mailbox_of(member.user)
    table.time("To do, with 21% of the sentences in it", lambda: client.get("/projects/to-do/"), 3)
    table.time("List of projects, which counts them", lambda: client.get("/projects/"), 3)
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend"):
        for step in ("Mail a digest of them", "Look for news, and find none"):
            lifecycle.start(mailbox)
            table.time(step, lambda: turns.take_here(mailbox))
    assert mailbox.sent_at


def time_glossary(table: Table, member: "Membership", texts: Sequence[str], count: int) -> None:
    from revision.projects import configuration, glossary

    words = re.findall("[一-龠ァ-ヶー]{2,}", " ".join(texts))
    terms = list(dict.fromkeys([*words[::5], *map("".join, zip(cycle(words), map(str, range(count))))]))[:count]
    table.column, client = f"{count:,} terms", scratch_site.browser(member.user)
    for step, wording in (("Import them", "Term"), ("Import new translations of them all", "Word")):
        rows = "ja,en\n" + "".join(f"{term},{wording} {number}\n" for number, term in enumerate(terms))
        table.time(step, partial(glossary.import_file, member, io.BytesIO(rows.encode()), "terms.csv"))
    table.time("Export them as TBX", lambda: glossary.download(member, "tbx"))
    protector = table.time("Prepare them for use", lambda: configuration.setups(member.project)["en"].protector)
    table.time(f"Apply them to {len(texts)} sentences", lambda: [protector.rendered(text, "en") for text in texts])
    document = table.time(f"Import {len(texts)} sentences", lambda: imported(member, texts, len(texts)))
    project = f"/projects/{member.project_id}"
    pages = {
        "Glossary's page": f"{project}/glossary/",
        "Project's page": f"{project}/",
        "Queue": f"{project}/queue/",
        "Sentence's page": f"/projects/sentences/{document.sentences.earliest('position').pk}/",
    }
    for name, path in pages.items():
        table.time(name, partial(client.get, path), 3)


@contextmanager
def measured(table: Table, row: str) -> Iterator[None]:
    """Measure a step's time, and the rise in the peak of memory. This needs Linux, which lets a process reset that."""

    def megabytes(field: str) -> float:
        status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
        return int(status[field].split()[0]) / 1000

    Path("/proc/self/clear_refs").write_text("5")
    before, start = megabytes("VmRSS"), time.process_time()
    yield
    table.put(row, f"{duration(time.process_time() - start)}, {max(0, megabytes('VmHWM') - before):.0f} MB more")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--sentences", type=int, default=300, help="to analyse; the paper's measure takes a fifth")
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    from revision.accounts.models import User
    from revision.projects.glossary import MAX_TERMS

    owners = (User.objects.create_user(f"owner{number}", "owner@example.org") for number in range(5))
    first, *members = map(new_project, owners)
    texts = list(dict.fromkeys(read_sentences(options.file)))[: options.sentences]
    with Table("Bulk analysis, by measure") as table:
        time_analysis(table, first, texts[: len(texts) // 5], "paper")
        sample = time_analysis(table, first, texts, "meaning")
    with Table("Project") as table:
        for rows in (options.rows // 10, options.rows):
            time_size(table, members.pop(), sample, texts, rows)
    with Table("Glossary") as table:
        for count in (MAX_TERMS // 10, MAX_TERMS):
            time_glossary(table, members.pop(), texts, count)


if __name__ == "__main__":
    main()
