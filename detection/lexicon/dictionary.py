"""Every dictionary that rewrites draw on, and the indexing of them."""

import hashlib
import re
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from filelock import FileLock

from detection.lexicon.definitions import Definitions, write_definitions
from detection.lexicon.importers import WORDNET_MEMBER, read_wordnet
from detection.lexicon.sudachi import SynonymGroups
from translation.errors import UserError
from translation.formats.tables import read_table
from translation.text.jmdict import JMdict, shared_jmdict

WORDNET_DEFINITIONS = "wordnet-definitions.sqlite3"
ENGLISH_DEFINITIONS = "english-definitions.sqlite3"
OWN_DEFINITIONS = "own-definitions.sqlite3"
# A line has a synset, `jpn:def`, a number and a definition.
# One of over 20 characters could never stand in a sentence, or be matched by a phrase.
_WORDNET_DEFINITION = re.compile(r"^(\d{8}-[a-z])\tjpn:def\t\d+\t([^\r\n]{1,20})$", re.MULTILINE)


class Dictionary:
    """The dictionaries that rewrites draw on.

    JMdict and Sudachi's groups come with the program. The WordNets and the user's own are used if installed.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.jmdict = shared_jmdict()
        self.own, self.wordnet, self.english = (
            Definitions(path) if path.exists() else None
            for path in (folder / OWN_DEFINITIONS, folder / WORDNET_DEFINITIONS, folder / ENGLISH_DEFINITIONS)
        )
        self.monolingual = [source for source in (self.own, self.wordnet) if source]
        self.signature = "+".join([self.jmdict.signature, *(source.signature for source in self.monolingual)])

    @cached_property
    def groups(self) -> Definitions:
        """Open sudachi's synonym groups as senses without definitions."""
        return Definitions(_index_groups(self._folder, self.jmdict))


def write_dictionary(folder: Path, wordnet_archive: Path | None) -> None:
    _index_groups(folder, shared_jmdict())
    if wordnet_archive:
        entries = read_wordnet(wordnet_archive)
        with ZipFile(wordnet_archive) as files:
            found = _WORDNET_DEFINITION.findall(files.read(WORDNET_MEMBER).decode())
        with _lock(folder):
            definitions = ((f"wordnet:{synset}", definition) for synset, definition in found)
            write_definitions(folder / WORDNET_DEFINITIONS, entries, definitions)


def import_dictionary(folder: Path, data: bytes, name: str) -> int:
    """Replace the user's own dictionary with a table of `entry` and `definition`, and count its entries."""
    rows = read_table(data, name, ["entry", "definition"])
    pairs = [(row["entry"].strip(), row["definition"].strip().rstrip("。")) for row in rows]
    # As in the paper, entries with the same definition are synonyms, so the definition names the sense.
    senses = [(entry, hashlib.sha256(text.encode()).hexdigest()[:12], text) for entry, text in pairs if entry and text]
    if not senses:
        raise UserError(f"{name} has no row with both an entry and a definition.")
    with _lock(folder):
        write_definitions(folder / OWN_DEFINITIONS, (row[:2] for row in senses), (row[1:] for row in senses))
    return len({entry for entry, _, _ in senses})


def _index_groups(folder: Path, jmdict: JMdict) -> Path:
    """Index the words of each synonym group.

    Sudachi gives a word's groups but not a group's words, so JMdict's common words are looked up once.
    """
    groups = SynonymGroups()
    path = folder / f"{groups.signature}.groups"
    if not path.exists():
        with _lock(folder):
            if not path.exists():
                entries = [(word, group) for word in jmdict.common_spellings() for group in groups.classes(word)]
                write_definitions(path, entries, [])
    return path


def _lock(folder: Path) -> FileLock:
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / "dictionary.lock")
