"""One text of a round trip, split into sentences and words."""

import re
from unicodedata import normalize

from detection.measures.meaning.vocabulary import carries_meaning, tokens
from translation.text.protected import Protector
from translation.text.sentences import split_sentences
from translation.text.spans import Span, runs
from translation.text.words import Analysable, words

_QUESTION = re.compile(r"\?|(?:[すんたう]か|かな|かしら|っけ)[。ね]?(?:[。\s]|$)")


class Passage:
    def __init__(self, text: str, protector: Protector) -> None:
        self.text = text
        self.protected = protector.find(text)
        self.sentences = split_sentences(text, self.protected) or [Span(0, len(text))]
        # Offsets in it are those of the text: protected spans are blanked, and ＡＢ１２ is AB12.
        self.prose = "".join(
            " " * len(piece) if is_protected else "".join(map(_narrow, piece))
            for piece, is_protected in runs(text, self.protected)
        )
        self.is_question = bool(_QUESTION.search(self.prose))


class Japanese(Passage):
    def __init__(self, text: str, protector: Protector) -> None:
        super().__init__(text, protector)
        self.words = words(Analysable.of(text, self.protected))
        self.content = [word for word in self.words if carries_meaning(word.lexeme)]
        self.spans = [Span(word.start, word.end) for word in self.content]


class Foreign(Passage):
    def __init__(self, text: str, protector: Protector, is_english: bool) -> None:
        super().__init__(text, protector)
        self.content = [token for token in tokens(self.prose) if token.stem or not is_english]
        self.spans = [token.span for token in self.content]


def _narrow(character: str) -> str:
    return normalize("NFKC", character) if "！" <= character <= "～" else character
