"""What detection needs to know about a source language. Nothing here loads a model until it parses."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from detection.syntax import english, japanese
from detection.syntax.tree import Phrase, Tree
from translation.text.any_words import words_in
from translation.text.protected import Protector
from translation.text.scripts import holds_japanese, is_written_in, primary, script_of
from translation.text.spans import Span

# In a shorter text, a right translation into a language of the same script may well be a copy.
FEWEST_COPIED_WORDS = 4


@dataclass(frozen=True)
class Language:
    """A language with no parser: each sentence is one phrase. Those with one override `parse` and `signature`."""

    tag: str
    has_parser: ClassVar[bool] = False

    @property
    def signature(self) -> str:
        return f"none-{self.tag}"

    def can_check(self, prose: str) -> bool:
        """Tell whether the text is in this language at all."""
        return is_written_in(prose, self.tag)

    def parse(self, texts: Sequence[str], protector: Protector) -> list[Tree]:
        held = (tuple(words_in(text, protector.find(text), self.tag)) for text in texts)
        return [
            Tree(text, [Phrase(Span(0, len(text)), None, words)], is_parsed=False)
            for text, words in zip(texts, held, strict=True)
        ]

    def is_left_in(self, translation: str, text: str, target: str, protector: Protector) -> bool:
        """Tell whether the translation of a text is still in this language. Names may rightly stay as they are."""
        ours, theirs = script_of(self.tag), script_of(target)
        prose = protector.prose(translation)
        if ours and theirs and ours != theirs:
            return self.can_check(prose) and any(word.isalpha() and not word[0].isupper() for word in prose.split())
        return translation == text and len(prose.split()) >= FEWEST_COPIED_WORDS


class Japanese(Language):
    has_parser = True

    @property
    def signature(self) -> str:
        return japanese.signature()

    def parse(self, texts: Sequence[str], protector: Protector) -> list[Tree]:
        return japanese.parse(texts, protector)

    def is_left_in(self, translation: str, text: str, target: str, protector: Protector) -> bool:
        return holds_japanese(translation, target) and holds_japanese(protector.prose(translation), target)


@dataclass(frozen=True)
class English(Language):
    folder: Path  # of spaCy's pipeline
    has_parser = True

    @property
    def signature(self) -> str:
        return english.signature(self.folder)

    def parse(self, texts: Sequence[str], protector: Protector) -> list[Tree]:
        return english.parse(texts, protector, self.folder)


JAPANESE = Japanese("ja")


def language_for(tag: str, lexicon: Path) -> Language:
    """Japanese and English lose their region, which an engine's own models do not have."""
    if primary(tag) == "ja":
        return JAPANESE
    if primary(tag) != "en":
        return Language(tag)
    folder = lexicon / english.PARSER_FOLDER
    return English("en", folder) if folder.is_dir() else Language("en")
