"""How a back translation differs from its source, word by word, whatever their order."""

from typing import NamedTuple

from translation.text.protected import Protector
from translation.text.spans import Span, merged, runs
from translation.text.words import Analysable, Word, words


class Differences(NamedTuple):
    back_runs: list[tuple[str, bool]]  # the back translation, with words that the source lacks marked
    lost: list[str]  # content words of the source that did not come back


def differences(source: str, back_translation: str, protector: Protector) -> Differences:
    ours, theirs = (
        [word for word in words(Analysable.of(text, protector.find(text))) if not word.lexeme.is_punctuation]
        for text in (source, back_translation)
    )
    lost = merged(Span(word.start, word.end) for word in _only_in(ours, theirs) if _is_content(word))
    added = merged(Span(word.start, word.end) for word in _only_in(theirs, ours))
    return Differences(runs(back_translation, added), list(dict.fromkeys(span.of(source) for span in lost)))


def _only_in(these: list[Word], those: list[Word]) -> list[Word]:
    lemmas = {word.lexeme.lemma for word in those}
    return [word for word in these if word.lexeme.lemma not in lemmas]


def _is_content(word: Word) -> bool:
    return not word.lexeme.is_function and word.lexeme.subpos != "非自立可能" and word.lexeme.pos != "接頭辞"
