"""Replacing words by classes, so that a sentence and its back translation agree as far as they can."""

from collections import Counter
from collections.abc import Iterable, Sequence

from translation.text.words import Lexeme, Word

Classes = frozenset[str]


def counted(words: Iterable[Word]) -> list[Lexeme]:
    """Return the words that the C-measure counts: no punctuation, and a run of numerals as one."""
    lexemes: list[Lexeme] = []
    for _, _, lexeme in words:
        if not lexeme.is_punctuation and not (lexeme.is_numeral and lexemes and lexemes[-1].is_numeral):
            lexemes.append(lexeme)
    return lexemes


def assign_classes(source: Sequence[Classes], back: Sequence[Classes]) -> tuple[list[str], list[str]]:
    """Give each word one class. Greedily, the class on which the most words agree takes every word that has it."""
    holders: dict[str, set[Classes]] = {}
    shared = frozenset().union(*source) & frozenset().union(*back)
    in_source, in_back = Counter(source), Counter(back)
    for word in in_source.keys() | in_back.keys():
        for name in word & shared:
            holders.setdefault(name, set()).add(word)
    # Classes that hold the same words are one choice.
    choices = {frozenset(words): name for name, words in sorted(holders.items())}

    label: dict[Classes, str] = {}

    def merit(choice: frozenset[Classes]) -> tuple[int, int, str]:
        free = choice.difference(label)
        here, there = sum(in_source[word] for word in free), sum(in_back[word] for word in free)
        return min(here, there), -abs(here - there), choices[choice]

    merits = {choice: merit(choice) for choice in choices}
    while merits and merits[best := max(merits, key=merits.__getitem__)][0]:
        label.update(dict.fromkeys(best.difference(label), choices[best]))
        del merits[best]
        merits.update({choice: merit(choice) for choice in merits if not choice.isdisjoint(best)})
    return [label.get(word, "source only") for word in source], [label.get(word, "back only") for word in back]
