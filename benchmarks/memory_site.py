"""A memory by page and API, and a tagged document from upload to export, in CPU time.

    python -m benchmarks.memory_site ../shared/data/parallel [--units 100000]

Each is timed at a tenth of that size too. The document is XLIFF with a tenth as many segments as the memory has units,
and a pair of tags in each. Every one is also in the memory.
"""

import argparse
import io
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import sample_documents, scratch_site
from benchmarks.sample_documents import Pair
from benchmarks.timings import Table
from benchmarks.tmx import sample_pairs, save_tmx


def report_memory(table: Table, client: Any, pairs: Sequence[Pair], folder: Path) -> int:
    from revision.jobs import turns
    from revision.memories.models import Upload

    save_tmx(path := folder / "memory.tmx", pairs)
    memory = client.post("/api/memories/", {"name": f"Of {len(pairs)}"}).json()["id"]
    page, api = f"/memories/{memory}/", f"/api/memories/{memory}/"
    with path.open("rb") as file:
        upload = table.time("Upload", lambda: client.post(f"{api}imports/", {"file": file})).json()["id"]
    table.time("Import and index, in the worker", lambda: turns.take_here(Upload.objects.get(pk=upload)))
    query = {"q": pairs[0][0][1:], "source": "ja", "target": "en"}
    table.time("Page: latest units", lambda: client.get(page), 3)
    table.time("Page: similar sentences", lambda: client.get(page, query), 3)
    table.time("Page: concordance", lambda: client.get(page, query | {"q": "会議", "concordance": "on"}), 3)
    table.time("API: search", lambda: client.get(f"{api}search/", query), 3)
    table.time("API: list units", lambda: client.get(f"{api}units/"), 3)
    unit = {"source": "ja", "original": "追加", "target": "en", "translation": "Added"}
    table.time("Page: add a unit, and see the list", lambda: client.post(f"{page}units/", unit, follow=True))
    table.time("Export", lambda: sum(map(len, client.get(f"{page}export/").streaming_content)))
    return memory


def report_document(table: Table, client: Any, user: Any, pairs: Sequence[Pair], memory: int) -> None:
    from revision.jobs import lifecycle, turns
    from revision.projects import configuration
    from revision.projects.documents import uploads
    from revision.projects.memories import attachments

    data = sample_documents.xliff(pairs, sample_documents.NUMBERED, is_translated=False)
    member = configuration.create(user, name="Tagged", source="ja", engines={"en": "builtin"})
    document = table.time("Upload the document", lambda: uploads.upload(member, io.BytesIO(data), "a.xlf"))
    uploads.accept(member, document)
    table.time("Import it, in the worker", lambda: turns.take_here(document))
    lifecycle.abandon(document)
    attachment = attachments.attach(member, memory)
    table.time("Look for 500 exact matches, in the worker", lambda: turns.take_here(attachment))
    sentences = list(document.sentences.order_by("position"))
    table.time("Page: a sentence's matches", lambda: client.get(f"/projects/sentences/{sentences[0].pk}/matches/"), 3)
    correct_all(sentences, pairs)
    attachments.attach_new(member, f"Own {len(pairs)}")
    queue = client.get(f"/api/projects/{member.project_id}/sentences/", {"order": "document", "page_size": 500})
    seen = [{key: each[key] for key in ("id", "revision", "digest")} for each in queue.json()["results"]]
    approval = {"action": "approve", "sentences": seen}
    act = f"/api/projects/{member.project_id}/sentences/act/"
    table.time("Approve 500 into a memory", lambda: client.post(act, approval, content_type="application/json"))
    table.time("Export the document", lambda: client.get(f"/api/documents/{document.pk}/export/", {"language": "en"}))


def correct_all(sentences: Sequence[Any], pairs: Sequence[Pair]) -> None:
    from revision.projects.models import Correction

    Correction.objects.bulk_create(
        Correction(sentence=sentence, language="en", revision=0, text=english, tagged=f"‹1›{english}‹/1›")
        for sentence, (_, english) in zip(sentences, pairs, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--units", type=int, default=100_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch_site.set_up(Path(folder))
        from revision.accounts.models import User

        client = scratch_site.browser(user := User.objects.create_user("benchmark"))
        pairs = sample_pairs(options.corpora, options.units)
        with Table("Document") as documents, Table("Memory") as memories:
            for count in (options.units // 10, options.units):
                memories.column, documents.column = f"{count:,} units", f"{count // 10:,} segments"
                memory = report_memory(memories, client, pairs[:count], Path(folder))
                short = [pair for pair in pairs if len(pair[0]) < 500]
                report_document(documents, client, user, short[: count // 10], memory)


if __name__ == "__main__":
    main()
