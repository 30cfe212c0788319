"""The classes that a word belongs to."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from detection.lexicon.index import ClassIndex
from detection.lexicon.sudachi import SynonymGroups
from translation.text.scripts import primary
from translation.text.words import Lexeme

WORDNET_INDEX = "wordnet.sqlite3"
BUNRUI_INDEX = "bunrui.sqlite3"
ENGLISH_INDEX = "english-wordnet.sqlite3"


class Thesaurus(Protocol):
    signature: str

    def classes(self, spelling: str) -> Iterable[str]: ...


class WordClasses:
    def __init__(self, thesauri: Sequence[Thesaurus] = ()) -> None:
        self._thesauri = thesauri
        self.signature = "+".join(thesaurus.signature for thesaurus in thesauri) or "none"
        self.of = lru_cache(maxsize=100_000)(self._look_up)

    @classmethod
    def in_folder(cls, folder: Path, tag: str = "ja") -> "WordClasses":
        """Open the paper's own thesaurus if the user imported it, and otherwise the open ones that are there."""
        if primary(tag) != "ja":
            has_wordnet = primary(tag) == "en" and (folder / ENGLISH_INDEX).exists()
            return cls([ClassIndex(folder / ENGLISH_INDEX)] if has_wordnet else [])
        if (folder / BUNRUI_INDEX).exists():
            return cls([ClassIndex(folder / BUNRUI_INDEX)])
        wordnet = [ClassIndex(folder / WORDNET_INDEX)] if (folder / WORDNET_INDEX).exists() else []
        return cls([*wordnet, SynonymGroups()])

    def _look_up(self, lexeme: Lexeme) -> frozenset[str]:
        """Return a word's classes. There is always one, since a word is also a class of its own."""
        if lexeme.is_numeral or lexeme.subpos == "接続助詞":
            return frozenset({f"pos:{lexeme.subpos}"})
        own = {f"word:{lexeme.lemma}"}
        if lexeme.is_function or lexeme.subpos == "保護":
            return frozenset(own)
        spellings = {lexeme.lemma, lexeme.base}
        return frozenset(own.union(*(source.classes(word) for source in self._thesauri for word in spellings)))
