"""Commas that show where a phrase belongs, and a question's mark."""

from collections.abc import Iterator

from detection.rewrites.edit import Edit
from detection.rewrites.generators.rules import Rule, apply_rules
from detection.rewrites.passage import Passage
from translation.text.spans import Span

CONFIDENCE = 0.95
_QUESTION_MARK = Rule(r"(?<!そうです)か[。．]?$", "か？", lambda word: word.lemma in ("です", "ます", "ず"))


def punctuation(passage: Passage) -> Iterator[Edit]:
    """A phrase that skips its neighbour to depend on a later one is easily attached to the wrong word."""
    yield from apply_rules(passage, [_QUESTION_MARK], "comma", CONFIDENCE)
    for number, phrase in enumerate(passage.tree.phrases[:-1]):
        last, end = passage.before(phrase.span.end), phrase.span.end
        if phrase.head == number + 1 or last.is_punctuation or passage.after(end).is_punctuation:
            continue
        is_link = (
            last.subpos in ("接続助詞", "係助詞") or last.form.startswith("仮定形") or last.pos in ("接続詞", "感動詞")
        )
        is_opening = number == 0 and (last.pos in ("副詞", "名詞") or last.lemma in ("に", "で", "から"))
        is_far = last.subpos == "格助詞" and last.lemma != "の" and (phrase.head or 0) > number + 2
        if is_link or is_opening or is_far:
            yield Edit(Span(end, end), "、", "comma", CONFIDENCE)
