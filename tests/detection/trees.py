"""Trees that tests supply, in place of the parser's."""

from itertools import accumulate

from hypothesis import strategies as st

from detection.syntax.tree import Phrase, Tree
from translation.text.spans import Span
from translation.text.words import Analysable, words


def tree_of(phrases, heads):
    text = "".join(phrases)
    ends = list(accumulate(map(len, phrases)))
    spans = list(map(Span, [0, *ends], ends))
    found = words(Analysable.of(text))
    held = [tuple(word for word in found if span.start <= word.start < span.end) for span in spans]
    return Tree(text, list(map(Phrase, spans, [*heads, None], held)))


@st.composite
def shapes(draw, most=7):
    length = draw(st.integers(1, most))
    heads = [draw(st.integers(number + 1, length - 1)) for number in range(length - 1)]
    return Tree("x" * length, [Phrase(Span(number, number + 1), head) for number, head in enumerate([*heads, None])])
