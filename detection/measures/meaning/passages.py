"""One text of a round trip, split into sentences and words."""

import re
from unicodedata import normalize

from detection.measures.meaning.vocabulary import Token, carries_meaning, tokens
from translation.text.any_words import words_in
from translation.text.protected import Protector
from translation.text.scripts import primary
from translation.text.sentences import split_sentences
from translation.text.spans import Span, runs

_QUESTION = re.compile(r"\?|(?:[すんたう]か|かな|かしら|っけ)[。ね]?(?:[。\s]|$)")


class Passage:
    def __init__(self, text: str, protector: Protector, language: str = "ja") -> None:
        self.text = text
        self.protected = protector.find(text)
        self.sentences = split_sentences(text, self.protected, language) or [Span(0, len(text))]
        # Offsets in it are those of the text: protected spans are blanked, and ＡＢ１２ is AB12.
        self.prose = "".join(
            " " * len(piece) if is_protected else "".join(map(_narrow, piece))
            for piece, is_protected in runs(text, self.protected)
        )
        self.is_question = bool(_QUESTION.search(self.prose))


class Worded(Passage):
    """A source or a back translation."""

    def __init__(self, text: str, protector: Protector, language: str = "ja") -> None:
        super().__init__(text, protector, language)
        self.language = primary(language)
        self.words = words_in(text, self.protected, language)
        self.content = [word for word in self.words if carries_meaning(word.lexeme)]
        self.spans = [Span(word.start, word.end) for word in self.content]


class Foreign(Passage):
    """A translation."""

    def __init__(self, text: str, protector: Protector, language: str) -> None:
        super().__init__(text, protector)
        if primary(language) == "ja":
            held = (word for word in words_in(text, self.protected, language) if carries_meaning(word.lexeme))
            self.content = [Token(Span(start, end), text[start:end], lexeme.lemma) for start, end, lexeme in held]
        else:
            self.content = [token for token in tokens(self.prose) if token.stem or primary(language) != "en"]
        self.spans = [token.span for token in self.content]


def _narrow(character: str) -> str:
    return normalize("NFKC", character) if "！" <= character <= "～" else character
