"""A Japanese document of your own from upload to export, in CPU time.

    python -m benchmarks.documents FILE

Nothing is analysed. Every sentence is revised, so that the export has to write every paragraph again.
"""

import argparse
import io
from pathlib import Path

from benchmarks import scratch_site
from benchmarks.memory_site import timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    scratch_site.set_up(Path("none"))
    from django.db.models import F, Value
    from django.db.models.functions import Concat

    from revision.accounts.models import User
    from revision.jobs import lifecycle, turns
    from revision.projects import configuration
    from revision.projects.documents import exports, uploads

    owner = User.objects.create_user("scripted")
    member = configuration.create(owner, name="Timed", source="ja", engines={"en": "builtin"})
    document = timed("Upload", lambda: uploads.upload(member, io.BytesIO(path.read_bytes()), path.name))
    timed("Preview", lambda: uploads.preview(member, document))
    uploads.accept(member, document)
    timed("Import, in the worker", lambda: turns.take_here(document))
    lifecycle.abandon(document)
    document.refresh_from_db()
    document.sentences.update(revision=1, text=Concat(F("text"), Value("。")))
    document.sentences.exclude(tagged="").update(tagged=Concat(F("tagged"), Value("。")))
    timed(f"Export of {document.sentence_count:,} sentences", lambda: exports.download(member, document))


if __name__ == "__main__":
    main()
