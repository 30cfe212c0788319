"""A memory by page and API, and a tagged document from upload to export, in CPU time.

    python -m benchmarks.memory_site ../shared/data/parallel --units 200000

The document is XLIFF with one pair of tags in each of a tenth as many segments. Every one is also in a memory.
"""

import argparse
import io
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import scratch_site
from benchmarks.tmx import sample_pairs, save_tmx
from translation.markup.segment import escaped

Pair = tuple[str, str]


def timed(label: str, action: Callable[[], Any], runs: int = 1) -> Any:
    """Time an action, and report the best of the runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        result = action()
        times.append(time.process_time() - start)
        assert getattr(result, "status_code", 200) < 400, result.text
    print(f"{label:44} {min(times) * 1000:9,.0f} ms")
    return result


def report_memory(client: Any, pairs: Sequence[Pair], folder: Path) -> int:
    from revision.jobs import turns
    from revision.memories.models import Upload

    save_tmx(path := folder / "memory.tmx", pairs)
    memory = client.post("/api/memories/", {"name": "Large"}).json()["id"]
    page, api = f"/memories/{memory}/", f"/api/memories/{memory}/"
    with path.open("rb") as file:
        upload = timed("Upload", lambda: client.post(f"{api}imports/", {"file": file})).json()["id"]
    timed("Import and index, in the worker", lambda: turns.take_here(Upload.objects.get(pk=upload)))
    query = {"q": pairs[0][0][1:], "source": "ja", "target": "en"}
    timed("Page: latest units", lambda: client.get(page), 3)
    timed("Page: similar sentences", lambda: client.get(page, query), 3)
    timed("Page: concordance", lambda: client.get(page, query | {"q": "会議", "concordance": "on"}), 3)
    timed("API: search", lambda: client.get(f"{api}search/", query), 3)
    timed("API: list units", lambda: client.get(f"{api}units/"), 3)
    unit = {"source": "ja", "original": "追加", "target": "en", "translation": "Added"}
    timed("Page: add a unit, and see the list", lambda: client.post(f"{page}units/", unit, follow=True))
    timed("Export", lambda: sum(map(len, client.get(f"{page}export/").streaming_content)))
    return memory


def report_document(client: Any, pairs: Sequence[Pair], memory: int) -> None:
    from translate.storage.xliff import xlifffile

    from revision.jobs import lifecycle, turns
    from revision.projects import configuration
    from revision.projects.documents import uploads
    from revision.projects.memories import attachments
    from translation.formats.documents import open_document

    units = (f'<trans-unit id="1"><source><g id="1">{escaped(ja)}</g></source></trans-unit>\n' for ja, _ in pairs)
    head = '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file source-language="ja"><body>'
    data = f"{head}{''.join(units)}</body></file></xliff>".encode()
    timed("Read XLIFF: translate-toolkit", lambda: [unit.source for unit in xlifffile(io.BytesIO(data)).units])
    timed("Read XLIFF", lambda: list(open_document(io.BytesIO(data), "a.xlf", "ja").passages()))
    member = configuration.create(client.user, name="Tagged", source="ja", engines={"en": "builtin"})
    document = timed("Upload the document", lambda: uploads.upload(member, io.BytesIO(data), "a.xlf"))
    uploads.accept(member, document)
    timed("Import it, in the worker", lambda: turns.take_here(document))
    lifecycle.abandon(document)
    attachment = attachments.attach(member, memory)
    timed("Look for 500 exact matches, in the worker", lambda: turns.take_here(attachment))
    sentences = list(document.sentences.order_by("position"))
    timed("Page: a sentence's matches", lambda: client.get(f"/projects/sentences/{sentences[0].pk}/matches/"), 3)
    correct_all(sentences, pairs)
    attachments.attach_new(member, "Own")
    queue = client.get(f"/api/projects/{member.project_id}/sentences/", {"order": "document", "page_size": 500})
    seen = [{key: each[key] for key in ("id", "revision", "digest")} for each in queue.json()["results"]]
    approval = {"action": "approve", "sentences": seen}
    act = f"/api/projects/{member.project_id}/sentences/act/"
    timed("Approve 500 into a memory", lambda: client.post(act, approval, content_type="application/json"))
    timed("Export the document", lambda: client.get(f"/api/documents/{document.pk}/export/", {"language": "en"}))


def correct_all(sentences: Sequence[Any], pairs: Sequence[Pair]) -> None:
    from revision.projects.models import Correction

    Correction.objects.bulk_create(
        Correction(sentence=sentence, language="en", revision=0, text=english, tagged=f"‹1›{english}‹/1›")
        for sentence, (_, english) in zip(sentences, pairs, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--units", type=int, default=200_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch_site.set_up(Path(folder))
        from django.test import Client

        from revision.accounts.models import User

        client: Any = Client(SERVER_NAME="localhost")
        client.user = User.objects.create_user("benchmark")
        client.force_login(client.user)
        pairs = sample_pairs(options.corpora, options.units)
        memory = report_memory(client, pairs, Path(folder))
        report_document(client, [pair for pair in pairs if len(pair[0]) < 500][: options.units // 10], memory)


if __name__ == "__main__":
    main()
