"""One text of a round trip, split into sentences and words."""

from functools import cached_property

from detection.measures.meaning.vocabulary import Token, carries_meaning, tokens
from translation.text.any_words import words_in
from translation.text.plain_wording import plain_wording
from translation.text.protected import Protector
from translation.text.scripts import narrowed, primary
from translation.text.sentences import split_sentences
from translation.text.spans import Span, blanked


class ComparedPassage:
    def __init__(self, text: str, protector: Protector, language: str) -> None:
        self.text = text
        self.language = primary(language)
        self.protected = protector.find(text)
        self.sentences = split_sentences(text, self.protected, language) or [Span(0, len(text))]
        # Offsets in it are those of the text: protected spans are blanked, and ＡＢ１２ is AB12.
        self.prose = narrowed(blanked(text, self.protected)).replace("\0", " ")

    @cached_property
    def plain(self) -> str:
        """Return the text as an engine is given it, with its shorthand spelled out."""
        return plain_wording(self.text, self.language, self.protected).text


class Worded(ComparedPassage):
    """A source or a back translation."""

    def __init__(self, text: str, protector: Protector, language: str = "ja") -> None:
        super().__init__(text, protector, language)
        self.words = words_in(text, self.protected, language)
        self.content = [word for word in self.words if carries_meaning(word.lexeme)]
        self.spans = [Span(word.start, word.end) for word in self.content]


class Foreign(ComparedPassage):
    """A translation."""

    def __init__(self, text: str, protector: Protector, language: str) -> None:
        super().__init__(text, protector, language)
        if primary(language) == "ja":
            held = (word for word in words_in(text, self.protected, language) if carries_meaning(word.lexeme))
            self.content = [Token(Span(start, end), text[start:end], lexeme.lemma) for start, end, lexeme in held]
        else:
            self.content = [token for token in tokens(self.prose) if token.stem or primary(language) != "en"]
        self.spans = [token.span for token in self.content]
