"""How a back translation differs from its source, word by word, whatever their order."""

from typing import NamedTuple

from detection.measures.base import RoundTrip, Setting
from translation.text.any_words import LIGHT, words_in
from translation.text.protected import Protector
from translation.text.spans import Span, merged, runs
from translation.text.words import Word


class Differences(NamedTuple):
    back_runs: list[tuple[str, bool]]  # the back translation, with words that the source lacks marked
    lost: list[str]  # content words of the source that did not come back


def differences(source: str, back_translation: str, protector: Protector, tag: str = "ja") -> Differences:
    ours, theirs = (
        [word for word in words_in(text, protector.find(text), tag) if not word.lexeme.is_punctuation]
        for text in (source, back_translation)
    )
    lost = merged(Span(word.start, word.end) for word in _only_in(ours, theirs) if _is_content(word))
    added = merged(Span(word.start, word.end) for word in _only_in(theirs, ours))
    return Differences(runs(back_translation, added), list(dict.fromkeys(span.of(source) for span in lost)))


def lost_words(trip: RoundTrip, setting: Setting) -> list[Span]:
    """Return the content words of a whole sentence that came back neither as themselves nor as a synonym."""
    back, classes = trip.back_translation, setting.classes
    returned = words_in(back, setting.protector.find(back), setting.source.tag)
    came_back = frozenset().union(*(classes.of(word.lexeme) for word in returned))
    return merged(
        Span(word.start, word.end)
        for phrase in trip.tree.phrases
        for word in phrase.words
        if _is_content(word)
        and not word.lexeme.is_punctuation
        and classes.of(word.lexeme).isdisjoint(came_back)
        and trip.text[word.start : word.end] not in back
    )


def _only_in(these: list[Word], those: list[Word]) -> list[Word]:
    lemmas = {word.lexeme.lemma for word in those}
    return [word for word in these if word.lexeme.lemma not in lemmas]


def _is_content(word: Word) -> bool:
    lexeme = word.lexeme
    return not lexeme.is_function and lexeme.subpos not in ("非自立可能", LIGHT) and lexeme.pos != "接頭辞"
