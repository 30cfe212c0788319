"""Installing what English needs as a source language: spaCy's pipeline, and an index of Princeton WordNet."""

import re
import shutil
import tarfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from detection.lexicon.classes import ENGLISH_INDEX
from detection.lexicon.definitions import write_definitions
from detection.lexicon.dictionary import ENGLISH_DEFINITIONS
from detection.lexicon.index import write_index
from detection.syntax import english
from translation import downloads
from translation.errors import UserError
from translation.text.english import root

MODEL = "en_core_web_sm"
MODEL_URL = "https://github.com/explosion/spacy-models/releases/download/{release}/{release}-py3-none-any.whl"
WORDNET_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
WORDNET_ARCHIVE = "wordnet.zip"
WORDNET_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
LONGEST_DEFINITION = 6  # words; a longer one could never stand in a sentence, or be matched by a phrase
_ASIDE = re.compile(r"\s*\([^)]*\)")


class Synset(NamedTuple):
    name: str
    words: list[str]  # other than names
    definition: str
    head: str  # for a narrow adjective such as "irate", the synset of the broad one: "angry"


def install_english(lexicon: Path, source: Path | None) -> None:
    """Install the English parser and WordNet from their homes, or from beneath `source`, which may lack WordNet."""
    if source and not source.exists():
        raise UserError(f"{source} does not exist.")
    try:
        lexicon.mkdir(parents=True, exist_ok=True)
        # Beside its final place, so that publishing is one rename.
        with TemporaryDirectory(dir=lexicon) as name:
            scratch = Path(name)
            draft = _draft_parser(source or _download(_model_url(), scratch / f"{MODEL}.whl"), scratch)
            downloads.publish(draft, lexicon / english.PARSER_FOLDER)
            # Last, so that English works even if this fails.
            if source is None:
                write_wordnet(lexicon, _download(WORDNET_URL, scratch / WORDNET_ARCHIVE))
            elif archive := min(source.rglob(WORDNET_ARCHIVE), default=None):
                write_wordnet(lexicon, archive)
    except OSError as error:
        raise UserError(f"English could not be installed in {lexicon}: {error}") from error


def write_wordnet(lexicon: Path, archive: Path) -> None:
    try:
        synsets = list(_synsets(archive))
    except (BadZipFile, KeyError, ValueError) as error:
        raise UserError(f"{archive} is not NLTK's archive of Princeton WordNet: {error}") from error
    entries = [(entry, synset.name) for synset in synsets for entry in synset.words]
    leading = {synset.name: synset.words[0] for synset in synsets if synset.words}
    definitions = ((each.name, text) for each in synsets for text in (each.definition, leading.get(each.head, "")))
    short = (pair for pair in definitions if 0 < len(pair[1].split()) <= LONGEST_DEFINITION)
    write_definitions(lexicon / ENGLISH_DEFINITIONS, entries, short, "en")
    write_index(lexicon / ENGLISH_INDEX, ((root(entry), sense) for entry, sense in entries if entry.isalpha()))


def _model_url() -> str:
    """Return the address of the pipeline that was made for this minor version of spaCy."""
    major, minor, *_ = version("spacy").split(".")
    return MODEL_URL.format(release=f"{MODEL}-{major}.{minor}.0")


def _download(url: str, path: Path) -> Path:
    downloads.fetch_file(url, path)
    return path


def _draft_parser(source: Path, scratch: Path) -> Path:
    packages = [
        path for path in (source, *sorted(source.rglob(f"{MODEL}*"))) if path.name.endswith((".whl", ".tar.gz"))
    ]
    if not (found := _pipeline_in(source)) and packages:
        found = _pipeline_in(_unpacked(packages[-1], scratch / "package"))
    if not found:
        raise UserError(f"{source} holds no {MODEL}: neither its folder, nor its wheel, nor its .tar.gz.")
    # Only the contents: a package manager's files may be read-only, and could then not be replaced.
    draft = scratch / "parser"
    files = [str(path.relative_to(found)) for path in found.rglob("*") if path.is_file()]
    for file in files:
        (draft / file).parent.mkdir(parents=True, exist_ok=True)
    downloads.copy_files(found, draft, files)
    english.load(draft)
    return draft


def _pipeline_in(folder: Path) -> Path | None:
    found = (path.parent for path in folder.resolve().rglob("config.cfg"))
    return max((path for path in found if path.name.startswith((MODEL, english.PARSER_FOLDER))), default=None)


def _unpacked(package: Path, folder: Path) -> Path:
    try:
        if package.suffix == ".whl":
            shutil.unpack_archive(package, folder, "zip")
        else:
            shutil.unpack_archive(package, folder, "gztar", filter="data")
    except (shutil.ReadError, BadZipFile, tarfile.TarError, EOFError) as error:
        raise UserError(f"{package.name} cannot be unpacked: {error}") from error
    return folder


def _synsets(archive: Path) -> Iterator[Synset]:
    with ZipFile(archive) as files:
        for letter, part in WORDNET_FILES.items():
            for line in files.read(f"wordnet/data.{part}").decode().splitlines():
                if line[:1].isdigit():  # the licence comes first, indented
                    fields, _, gloss = line.partition(" | ")
                    offset, _, kind, count, *rest = fields.split()
                    listed = (_ASIDE.sub("", word).replace("_", " ") for word in rest[: 2 * int(count, 16) : 2])
                    definition = _ASIDE.sub("", gloss).partition(";")[0].strip()
                    head = f"{rest[rest.index('&') + 1]}-{letter}" if kind == "s" else ""
                    yield Synset(f"{offset}-{letter}", [word for word in listed if word.islower()], definition, head)
