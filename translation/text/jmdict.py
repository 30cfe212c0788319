"""JMdict, read in place from the database that `jamdict-data` installs, whose own indexes are enough."""

import re
import sqlite3
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jamdict_data import JAMDICT_DB_PATH

# A word in JMdict's long names for parts of speech, and ours.
_PARTS_OF_SPEECH = {
    "Ichidan verb": "verb",
    "Godan verb": "verb",
    "Kuru verb": "verb",
    "suru verb": "verb",
    "noun or participle": "suru",
    "noun (common)": "noun",
    "adjective (keiyoushi)": "adjective",
    "adjectival nouns": "copula",
    "adverb (fukushi)": "adverb",
    "nouns which may take": "no",
    "expressions": "expression",
    "transitive": "transitive",
    "intransitive": "intransitive",
}
_USUALLY_KANA = "word usually written using kana alone"
_NEUTRAL_NOTES = {_USUALLY_KANA, "abbreviation", "yojijukugo", "idiomatic expression", "onomatopoeic or mimetic word"}
_EVERYDAY = {"ichi1", "spec1", "gai1"}
_BANDS = 49  # of 500 words each; nf01 is the commonest
_ASIDE = re.compile(r"\s*\([^)]*\)")


@dataclass(frozen=True)
class Sense:
    glosses: tuple[str, ...]  # in English, without their asides
    parts_of_speech: frozenset[str]
    is_neutral: bool  # not archaic, slang, honorific, rude or the jargon of a field


@dataclass(frozen=True)
class Entry:
    headword: str  # its usual spelling
    spellings: tuple[str, ...]  # with kanji
    readings: tuple[str, ...]
    familiarity: float  # 1 for being on a list of everyday words, and up to 1 more for frequency in newspapers
    senses: tuple[Sense, ...]

    @property
    def is_common(self) -> bool:
        return self.familiarity > 0


class JMdict:
    def __init__(self) -> None:
        self.signature = f"jmdict-{version('jamdict-data')}"
        address = f"{Path(JAMDICT_DB_PATH).as_uri()}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self._entry = lru_cache(maxsize=20_000)(self._read_entry)

    def entries(self, spelling: str) -> list[Entry]:
        """Return the entries that have this spelling. Common words, and those usually spelt this way, come first."""
        query = "SELECT idseq FROM Kanji WHERE text = ?1 UNION SELECT idseq FROM Kana WHERE text = ?1"
        found = map(self._entry, self._column(query, spelling))
        return sorted(found, key=lambda entry: (not entry.is_common, entry.headword != spelling))

    def glosses(self, spelling: str) -> list[str]:
        """Return the English for every sense of every entry with this spelling."""
        query = (
            "SELECT text FROM Sense JOIN SenseGloss ON Sense.ID = sid WHERE idseq IN"
            " (SELECT idseq FROM Kanji WHERE text = ?1 UNION SELECT idseq FROM Kana WHERE text = ?1)"
            " ORDER BY idseq, SenseGloss.rowid"
        )
        # An aside that opens a gloss is part of it, as in "(United States of) America".
        return [gloss[:1] + _ASIDE.sub("", gloss[1:]) for gloss in self._column(query, spelling)]

    def names(self, spelling: str) -> list[str]:
        """Return the English for every person, place or firm of this spelling, from the list of names (JMnedict)."""
        query = (
            "SELECT text FROM NETranslation JOIN NETransGloss ON ID = tid WHERE idseq IN"
            " (SELECT idseq FROM NEKanji WHERE text = ?1 UNION SELECT idseq FROM NEKana WHERE text = ?1)"
        )
        return [_ASIDE.sub("", gloss) for gloss in self._column(query, spelling)]

    def glossed_as(self, gloss: str) -> list[Entry]:
        """Return the entries that have this English gloss.

        A verb's gloss also finds its nouns, such as "running aground" and "deaf person".
        """
        patterns = _gloss_patterns(gloss)
        literal = patterns[0]
        if literal.startswith("to be "):
            patterns += [literal[6:], f"{literal[6:]} person"]
        if literal.startswith("to "):
            verb, space, rest = literal[3:].partition(" ")
            patterns += [f"{stem}ing{space}{rest}" for stem in {verb, verb.removesuffix("e"), verb + verb[-1:]}]
        query = "SELECT idseq FROM SenseGloss JOIN Sense ON Sense.ID = sid WHERE text GLOB ?"
        numbers = {number for pattern in patterns for number in self._column(query, pattern)}
        return list(map(self._entry, sorted(numbers)))

    def glosses_beside(self, gloss: str) -> list[set[str]]:
        """Return the other glosses of each sense that has this English gloss."""
        query = (
            "SELECT group_concat(other.text, char(10)) FROM SenseGloss own JOIN SenseGloss other USING (sid)"
            " WHERE own.text GLOB ? GROUP BY sid"
        )
        senses = [sense for pattern in _gloss_patterns(gloss) for sense in self._column(query, pattern)]
        return [set(_ASIDE.sub("", sense).splitlines()) - {gloss} for sense in senses]

    def common_spellings(self) -> list[str]:
        return self._column(
            "SELECT Kanji.text FROM KJP JOIN Kanji ON ID = kid UNION SELECT Kana.text FROM KNP JOIN Kana ON ID = kid"
            " WHERE idseq NOT IN (SELECT idseq FROM Kanji)"
        )

    def _read_entry(self, number: int) -> Entry:
        spellings, readings = (
            self._column(f"SELECT text FROM {table} WHERE idseq = ? ORDER BY ID", number) for table in ("Kanji", "Kana")
        )
        senses = self._column("SELECT ID FROM Sense WHERE idseq = ? ORDER BY ID", number)
        is_kana = not spellings or _USUALLY_KANA in self._texts("misc", senses[0])
        marks = self._column("SELECT KNP.text FROM Kana JOIN KNP ON ID = kid WHERE idseq = ?", number)
        bands = [int(mark[2:]) for mark in marks if mark.startswith("nf")]
        familiarity = bool(_EVERYDAY.intersection(marks)) + 1 - min(bands, default=_BANDS) / _BANDS
        headword = readings[0] if is_kana else spellings[0]
        return Entry(headword, tuple(spellings), tuple(readings), familiarity, tuple(map(self._read_sense, senses)))

    def _read_sense(self, number: int) -> Sense:
        names = self._texts("pos", number)
        return Sense(
            tuple(_ASIDE.sub("", gloss).strip() for gloss in self._texts("SenseGloss", number)),
            frozenset(ours for theirs, ours in _PARTS_OF_SPEECH.items() for name in names if name.startswith(theirs)),
            _NEUTRAL_NOTES.issuperset(self._texts("misc", number)) and not self._texts("dialect", number),
        )

    def _texts(self, table: str, sense: int) -> list[str]:
        return self._column(f"SELECT text FROM {table} WHERE sid = ? ORDER BY rowid", sense)

    def _column(self, query: str, *values: str | int) -> list[Any]:
        with self._lock:
            return [value for (value,) in self._database.execute(query, values)]


@cache
def shared_jmdict() -> JMdict:
    return JMdict()


def _gloss_patterns(gloss: str) -> list[str]:
    """Return GLOB patterns for the gloss alone, and for the gloss with an aside in brackets."""
    literal = re.sub(r"[*?\[]", r"[\g<0>]", gloss)
    return [literal, f"{literal} (*"]
