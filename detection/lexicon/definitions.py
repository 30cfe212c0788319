"""A monolingual dictionary on disk: entries by their senses, and definitions by the words in them."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from detection.lexicon.index import ClassIndex, write_index
from translation.text.any_words import words_in
from translation.text.words import Lexeme

_LIGHT_WORDS = {"事", "物", "様", "為る", "有る", "居る"}


class Definitions:
    def __init__(self, path: Path) -> None:
        index = ClassIndex(path)
        self.signature = index.signature
        self._values = index.classes

    def senses(self, entry: str) -> list[str]:
        return self._values(f"senses {entry}")

    def entries(self, sense: str) -> list[str]:
        return self._values(f"entries {sense}")

    def definitions(self, sense: str) -> list[str]:
        return self._values(f"definitions {sense}")

    def senses_defined_with(self, lemmas: Collection[str]) -> list[str]:
        return sorted(set.intersection(*(set(self._values(f"uses {lemma}")) for lemma in lemmas))) if lemmas else []


def write_definitions(
    path: Path, entries: Iterable[tuple[str, str]], definitions: Iterable[tuple[str, str]], tag: str = "ja"
) -> None:
    """Index (entry, sense) and (sense, definition) pairs."""

    def rows() -> Iterator[tuple[str, str]]:
        senses = set()
        for entry, sense in entries:
            senses.add(sense)
            yield from ((f"senses {entry}", sense), (f"entries {sense}", entry))
        for sense, definition in definitions:
            if sense in senses:
                yield f"definitions {sense}", definition
                lexemes = (word.lexeme for word in words_in(definition, (), tag))
                yield from ((f"uses {lemma}", sense) for lemma in defining_lemmas(lexemes))

    write_index(path, rows())


def defining_lemmas(lexemes: Iterable[Lexeme]) -> set[str]:
    """Return the lemmas of the words that carry the meaning."""
    return {lexeme.lemma for lexeme in lexemes if not (lexeme.is_function or lexeme.is_punctuation)} - _LIGHT_WORDS
