"""Installing CTranslate2 models in quickmt's layout."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from translation import downloads
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.folders import LABEL_FILE, pairs_in, round_trips_in
from translation.engines.trial import try_round_trip
from translation.errors import UserError

QUICKMT = {
    "ja-en": "quickmt/quickmt-ja-en@e9ae594ff322d95254d730867c6166b25fd2c704",
    "en-ja": "quickmt/quickmt-en-ja@c09e98b8438a239a8210060114cea19c426c0559",
}
REQUIRED = ["config.json", "model.bin"]
OPTIONAL = [
    *(f"{side}_vocabulary.{kind}" for side in ("source", "target", "shared") for kind in ("json", "txt")),
    *(f"{side}.spm.model" for side in ("src", "tgt", "joint")),
]


def install_from_hub(repositories: Mapping[str, str], folder: Path) -> list[str]:
    """Install an engine from a repository for each direction, and return the texts of its trial."""
    draft = folder.with_suffix(".download")  # kept after a failure, so that the next try need not start again
    for pair, repository in repositories.items():
        downloads.fetch_repository(repository, draft / pair, REQUIRED, OPTIONAL)
    owners = dict.fromkeys(repository.partition("/")[0] for repository in repositories.values())
    return _trust(draft, folder, ", ".join(owners))


def install_from_folder(source: Path, folder: Path) -> list[str]:
    if not _japanese_targets(source):
        raise UserError(f"{source} must hold a model for each direction, as in ja-en/model.bin and en-ja/model.bin.")
    draft = folder.with_suffix(".copy")
    shutil.rmtree(draft, ignore_errors=True)
    for pair in pairs_in(source):
        downloads.copy_files(source / pair, draft / pair, REQUIRED, OPTIONAL)
    return _trust(draft, folder, source.resolve().name)


def _trust(draft: Path, folder: Path, label: str) -> list[str]:
    try:
        trials = [try_round_trip(CTranslateEngine(draft), "ja", target) for target in _japanese_targets(draft)]
        if not trials:
            raise UserError("An engine needs a model out of Japanese and one back, such as ja-en and en-ja.")
    except UserError:
        shutil.rmtree(draft)
        raise
    (draft / LABEL_FILE).write_text(label, encoding="utf-8")
    downloads.publish(draft, folder)
    return trials[0]


def _japanese_targets(folder: Path) -> list[str]:
    return [target for source, target in round_trips_in(folder) if source == "ja"]
