"""A guess that became a fact, a duty that became a choice, or a question or a request that became a report."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding
from translation.text.spans import Span

_END = r"(?=[よね]?[。!?]?\s*$)"
_HEDGE = (
    r"may|maybe|might|can|could|would|should|perhaps|possib\w+|probab\w+|potential\w*|likel\w+|chance|risk\w*|danger\w*"
    r"|sometimes|some|times|occasion\w*|cases?|subject to|seem\w*|appear\w*|apparent\w*|look\w*|sound\w*|think|thought"
    r"|guess|suppos\w+|believe\w*|wonder\w*|fear\w*|afraid|concern\w*|hear\w*|said|says?|told|report\w*|rumou?r\w*"
    r"|word|according|understand|expect\w*|suspect\w*|bet|feel|hope\w*|sure|must|like|kind of|often|tend\w*|threat\w*"
)
_DUTY = (
    r"must|ha(?:ve|s|d|ving) (?:got )?to|got(?:ta| to)|need\w*|should|ought|better|requir\w+|necess\w+|mandatory"
    r"|compulsory|oblig\w+|essential|important|supposed|sure|please|only|unless|without|always|not|cannot|\w+n't"
)
_ASKING = (
    r"please|kindly|ask\w*|wonder\w*|request\w*|like|love|want|wish|hope|need\w*|appreciate\w*|grateful|let|know|tell"
    r"|should|must|can|could|would|may|might|to|sure|if|whether|see|so|oh|but|and|welcome|free|recommend\w*|advis\w+|thank\w*"
)
_STATEMENT = r"^(?:[^,]*, )?(?:I|we|you|he|she|they|the)\b"
_FUTURE = r"will|(?:I|we|you|he|she|they|it)'ll|going to|about to"
_PAST = r"\w+ed|was|were|did|ha(?:ve|s|d)|\w+'ve|got|made|said|told|heard|thought|sent|\w+ood|OK|okay|sure|right|see"


class Rule(NamedTuple):
    """What the Japanese says, what in the English goes against that, and what in it would still convey it."""

    said: re.Pattern[str]
    against: re.Pattern[str]
    conveyed: re.Pattern[str]


def _rule(said: str, against: str, conveyed: str) -> Rule:
    return Rule(re.compile(said), re.compile(against, re.I), re.compile(rf"\?|\b(?:{conveyed})\b", re.I))


_RULES = [
    _rule(
        r"かもしれ(?:ない|ません)|(?:可能性|おそれ|恐れ|場合)[がも](?:あ[るり]|ござい)|(?<![ただ])こと[がも](?:あります|ございます)"
        rf"|(?<=[ただるい])(?:らしい|そうです|ようです)(?:です)?{_END}|と思われ",
        r"\w",
        _HEDGE,
    ),
    _rule(
        r"な(?:ければ|くては)(?:な[らり]|いけ)(?:ない|ません)|ないといけ(?:ない|ません)|必要があ[るり]|必須|義務",
        r"\b(?:may|might|can|optional\w*|free to|recommend\w*|welcome to|if you (?:like|wish|want))\b",
        _DUTY,
    ),
    _rule(
        r"なくても(?:いい|よい|良い|よろし|[構かま]{1,2}い|結構|大丈夫)|[てで]も(?:いいです|[構かま]{1,2}いません|結構です)(?!か)|任意",
        r"\b(?:must|required|mandatory|ha(?:ve|s) to|needs? to)\b",
        r"not|no|\w+n't|may|can|option\w*|free|fine|okay|OK|either",
    ),
    _rule(rf"(?:ます|ません|ました|(?<!らい)でしょう)か{_END}|[てで](?:ください|下さい){_END}", _STATEMENT, _ASKING),
    _rule(
        rf"たい(?:です|と(?:思|考え)[^。]{{0,6}}ます){_END}|(?:予定|つもり|見込み)です{_END}",
        r"\b(?:already|(?:has|have|'ve) (?:been )?(?!need)\w+ed)\b",
        rf"{_FUTURE}|to|want\w*|like|love|hope\w*|wish|plan\w*|schedul\w+|expect\w*|due|let|should|would|intend\w*",
    ),
    _rule(rf"(?<!なり)(?<!かり)(?<!まり)(?<!決め)(?<!にし)(?:ました|済みです){_END}", rf"\b(?:{_FUTURE})\b", _PAST),
]


def changed_modality(comparison: Comparison) -> Iterator[Finding]:
    if not comparison.is_english:
        return
    source = comparison.source
    for sentence, counterpart in comparison.aligned_sentences:
        english = counterpart.of(comparison.translation.prose).replace("’", "'")
        for rule in _RULES:
            said = rule.said.search(source.prose, *sentence)
            if said and rule.against.search(english) and not rule.conveyed.search(english):
                # An ending alone, such as ました, would not show the writer which verb is meant.
                start = max((span.start for span in source.spans if span.start <= said.start()), default=said.start())
                span = Span(max(start, sentence.start), said.end())
                yield Finding("modality", span.of(source.text), span)
                break
