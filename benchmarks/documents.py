"""Each kind of document from its upload to its export, its readers and its next version, in processor time.

    python -m benchmarks.documents ../shared/data [--files FILE...]

Each is timed at a usual size and at ten times that. The Word and PowerPoint files are real ones, whose contents are
repeated. `--files` times Japanese documents of your own instead. Nothing is analysed: every sentence is given a
stand-in for a translation, and the new version has every tenth sentence changed.
"""

import argparse
import io
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks import sample_documents, scratch_site
from benchmarks.sentences import read_sentences
from benchmarks.timings import Table

if TYPE_CHECKING:
    from revision.projects.models import Document, Membership

SENTENCES = 300  # in a document of the usual size that is made here


def samples(data: Path, times: int) -> Iterator[tuple[str, bytes]]:
    known = dict.fromkeys(read_sentences(data / "eval" / "business.tsv"))
    texts = [f"{number}件目は、{text}" for number, text in enumerate(islice(cycle(known), SENTENCES * times))]
    yield "Word.docx", sample_documents.repeated(data / "office" / "report.docx", times)
    yield "PowerPoint.pptx", sample_documents.repeated(data / "office" / "faq.pptx", times)
    yield "HTML.html", sample_documents.html(texts)
    yield "Markdown.md", sample_documents.markdown(texts)
    pairs = [(text, "") for text in texts]
    yield "XLIFF.xlf", sample_documents.xliff(pairs, sample_documents.NUMBERED, is_translated=False)


def time_import(table: Table, member: "Membership", name: str, data: bytes) -> "Document":
    from revision.jobs import lifecycle, turns
    from revision.projects.documents import uploads

    table.put("Sentences", "")
    document = table.time("Upload", lambda: uploads.upload(member, io.BytesIO(data), name))
    table.time("Preview", lambda: uploads.preview(member, document))
    uploads.accept(member, document)
    table.time("Import, in a worker", lambda: turns.take_here(document))
    lifecycle.abandon(document)
    document.refresh_from_db()
    table.put("Sentences", f"{document.sentence_count:,}")
    return document


def translate(document: "Document") -> None:
    """Put English words in the place of each stretch of text, between the same tags."""
    from revision.projects.models import Translation
    from translation.markup import chips

    def stand_in(text: str) -> dict[str, str]:
        tagged = re.sub(r"(?<![^›])[^‹›]+", lambda found: " ".join(["Word"] * (len(found[0]) // 3 + 1)), text)
        return {"text": chips.plain(tagged), "tagged": tagged if "‹" in text else ""}

    Translation.objects.bulk_create(
        Translation(sentence=each, language="en", revision=0, analysis={}, **stand_in(each.editable))
        for each in document.sentences.all()
    )


def time_readers(table: Table, member: "Membership", document: "Document") -> None:
    from django.urls import reverse

    from revision.projects import public_links

    client, page = scratch_site.browser(member.user), reverse("read", args=[document.pk])
    table.time("Reader's page, the first time", lambda: client.get(page))
    table.time("Reader's page", lambda: client.get(page), 3)
    link, visitor = public_links.publish(member, document), scratch_site.browser()
    assert visitor.post(reverse("public:open", args=[link.pk]), {"key": public_links.key_of(link)}).status_code == 204
    table.time("Public link", lambda: visitor.get(reverse("public:read", args=[link.pk])), 3)


def time_new_version(table: Table, member: "Membership", document: "Document") -> None:
    from django.db import transaction
    from django.db.models import TextField, Value
    from django.db.models.functions import Concat, Mod

    from revision.jobs import lifecycle, turns
    from revision.projects.documents import exports, versions

    with transaction.atomic():  # a revised export, of revisions that the project then forgets
        tenth = document.sentences.alias(remainder=Mod("position", 10)).filter(remainder=0)
        for field in ("text", "tagged"):
            tenth.exclude(**{field: ""}).update(revision=1, **{field: Concat(Value("また、", TextField()), field)})
        data = exports.download(member, document).getvalue()
        transaction.set_rollback(True)
    version = table.time(
        "New version: upload", lambda: versions.upload(member, document, io.BytesIO(data), document.name)
    )
    changes = table.time("New version: what it changes", lambda: versions.changes_of(member, version))
    assert versions.counts(changes)["changed"]
    versions.accept(member, version)
    table.time("New version: import, in a worker", lambda: turns.take_here(document))
    lifecycle.abandon(document)


def time_document(table: Table, member: "Membership", name: str, data: bytes) -> None:
    from revision.projects.documents import exports

    table.column = Path(name).stem
    translate(document := time_import(table, member, name, data))
    table.time("Export the translation", lambda: exports.download(member, document, "en").getvalue())
    time_readers(table, member, document)
    time_new_version(table, member, document)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--files", type=Path, nargs="+", default=[])
    options = parser.parse_args()
    scratch_site.set_up(Path("none"))
    from revision.accounts.models import User
    from revision.projects import configuration

    member = configuration.create(
        User.objects.create_user("owner"), name="Timed", source="ja", engines={"en": "builtin"}
    )
    for name, data in samples(options.data, 1):  # so that no time below includes the loading of a library
        time_document(Table(""), member, name, data)
    own = {"Step": ((path.name, path.read_bytes()) for path in options.files)}
    sizes = {"Usual size": samples(options.data, 1), "Ten times that": samples(options.data, 10)}
    for heading, files in (own if options.files else sizes).items():
        with Table(heading) as table:
            for name, data in files:
                time_document(table, member, name, data)


if __name__ == "__main__":
    main()
