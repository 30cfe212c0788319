"""Opening a string of nouns with の, so that an engine sees where one word ends."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from detection.rewrites.word_lists import WORDS
from translation.text.jmdict import JMdict
from translation.text.spans import Span
from translation.text.words import Word

CONFIDENCE = 0.7
_PARTS = ("普通名詞", "名詞的")


def opened_compounds(original: Original, jmdict: JMdict) -> Iterator[Edit]:
    """Put の between the nouns of a compound, so that 増資問題 becomes 増資の問題.

    A name, or a compound that JMdict lists, is one word.
    """
    for phrase in original.tree.phrases:
        for is_plain, group in groupby(phrase.words, lambda word: word.lexeme.subpos in _PARTS):
            held = list(group)
            span = Span(held[0].start, held[-1].end)
            before, after = original.before(span.start), original.after(span.end)
            is_argument = after.lemma in ("は", "が", "を", "に", "も", "で") and after.pos == "助詞"
            is_whole = is_plain and len(held) > 1 and before.pos != "名詞" and before.lemma != "御"
            if is_whole and is_argument and original.is_in_focus(span) and _comes_apart(original.text, held, jmdict):
                yield Edit(Span(held[-1].start, held[-1].start), "の", "plain", CONFIDENCE)


def _comes_apart(text: str, held: Sequence[Word], jmdict: JMdict) -> bool:
    *firsts, last = held
    left, right = text[held[0].start : last.start], text[last.start : last.end]
    if len(left) < 2 or left in WORDS["joined_without_no"]:
        return False
    return right in WORDS["relational_nouns"] and not any(
        jmdict.entries(text[first.start : last.end]) for first in firsts
    )
