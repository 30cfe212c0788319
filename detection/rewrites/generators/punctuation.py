"""Commas that show where a phrase belongs, and a question's mark."""

import re
from collections.abc import Iterator

from detection.rewrites.edit import Edit
from detection.rewrites.generators.rules import Rule, apply_rules
from detection.rewrites.original import Original
from translation.text.spans import Span

CONFIDENCE = 0.8
SHORT_TOPIC = 4  # characters
SHORTEST_RUN = 4  # characters between two commas
SHORTEST_REST = 8  # characters after a comma
_COMMA = re.compile("[、，]")
_CLAUSE_NOUNS = ("為", "反面", "一方", "場合", "結果", "際")
_OPENERS = ("接続詞", "副詞")
_BOUND = re.compile("どおり|通り|もちろん|もとより|ありがと|すみません")  # to the phrase before
_RULES = [
    Rule(r"(?<!そうです)か[。．]?$", "か？", lambda word: word.lemma in ("です", "ます", "ず")),
    Rule("(?<=かな|っけ)[。．]?$", "？"),
    # A comma that parts a word from its own predicate suggests a break that is not there.
    Rule("(?<=[はがをにも])[、，](?=[^、，]+$)", "", lambda word: word.subpos in ("格助詞", "係助詞")),
    Rule(
        "(?<=[ぁ-ゖ])[、，](?=[^ぁ-ゖ][^、，]{,20}$)",
        "",
        lambda word: word.subpos == "接続助詞" or word.pos in _OPENERS,
    ),
]


def punctuation(original: Original) -> Iterator[Edit]:
    yield from apply_rules(original, _RULES, "comma", CONFIDENCE)
    for number, phrase in enumerate(original.tree.phrases[:-1]):
        end = phrase.span.end
        is_crowded = _COMMA.search(original.text, max(end - SHORTEST_RUN, 0), end + SHORTEST_RUN)
        is_between_words = original.text[end - 1 : end + 1].isalnum() and not _BOUND.match(original.text, end)
        if (
            is_between_words
            and not is_crowded
            and len(original.text) - end > SHORTEST_REST
            and _may_pause(original, number)
        ):
            yield Edit(Span(end, end), "、", "comma", CONFIDENCE)


def _may_pause(original: Original, number: int) -> bool:
    """Tell whether a comma after this phrase could help.

    A phrase that skips its neighbour to depend on a later one is easily attached to the wrong word.
    """
    phrase, last = original.tree.phrases[number], original.ending(number)
    distance = (phrase.head or 0) - number
    if last.lemma == "は" and phrase.span.end > SHORT_TOPIC:
        return original.after(phrase.span.end).subpos != "非自立可能"
    if last.lemma in _CLAUSE_NOUNS or (last.subpos == "終助詞" and last.lemma in ("ね", "よ")):
        return original.after(phrase.span.end).pos in ("名詞", "代名詞")
    # After a comma a subject is heard as the main predicate's, and a noun as a word of its own.
    is_in_compound = last.pos == "名詞" and original.after(phrase.span.end).lemma in tuple("春夏秋冬末")
    if distance == 1 or phrase.span.end < 2 or (last.lemma == "が" and last.subpos == "格助詞") or is_in_compound:
        return False
    if last.subpos in ("接続助詞", "係助詞") or last.form.startswith("仮定形") or last.pos in ("接続詞", "感動詞"):
        return True
    if last.pos == "副詞" or last.detail == "副詞可能":
        return distance > 2 or number == 0
    if number == 0 and (last.pos == "名詞" or last.lemma in ("に", "で", "から")):
        return True
    return last.subpos == "格助詞" and last.lemma != "の" and distance > 1 and phrase.head == len(original.tree) - 1
