"""A statement that became its opposite.

Good translators turn negations round all the time (少なくない as "many", 苦手 as "not good at"). So a negation
counts only if the word that it denies is in the translation, with the other polarity.
"""

import re
from collections.abc import Iterator

from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.equivalents import DENIAL
from detection.measures.meaning.passages import Worded
from detection.measures.meaning.signals import reliability
from detection.measures.meaning.vocabulary import ENGLISH_DENIAL, LIGHT_WORDS, is_negation
from detection.measures.reasons import Finding
from translation.text.spans import Span

# Negative in form only: must, may, only, questions and invitations, apologies and other set phrases.
_NOT_A_DENIAL = re.compile(
    r"(?:なければ|なきゃ|なくちゃ|なくて[はも]|ないと(?!思|おも|い[うっい]|言|聞|の|き|こ)|ねば|ざるを|なくも|ないこと[はも]|ずには|ないわけに)[^。、]{0,8}"
    r"|しか[^。、]*|かも[^。、]{0,6}|(?:だけ|ばかり|のみ)(?:で|じゃ|なら)[^。、]{0,3}"
    r"|(?:ない|ません)(?:[んの]?です|でしょう|でした|の|ん?だっ)?[かけ?](?!ら|ど|れ)|なかった(?:です|っ)?[かけ?](?!ら|ど|れ)"
    r"|ね(?![えぇー])|じゃない(?:の|!)"
    r"|(?:[すスゴ][みいミ]|申し?訳|しょうが|仕方|違い|とんでも|[構かま]{1,2}[いわ]|たまら|[に]?[過す]ぎ|相?変わら|思わ(?=ず)"
    r"|[間ま]も|何[とも気]|なんと|もったい|に限ら|にも[かか関]{1,2}わら|絶え|欠かせ|欠かさ|やむを[得え]|問題|てなら|かね|目が|とも言え)"
    r"[はがもご]?(?:ざい|あり)?(?:な[いかく]|ません|ず)"
)
_NEGATIVE_SENSE = re.compile(
    r"n['’]t\b|\b(?:no|not|cannot|never|none|nothing|nobody|nowhere|neither|nor|without|hardly|barely|rarely|seldom"
    r"|scarcely|few|little|only|just|yet|still|until|before|too|except|instead|rather|off|out|free|zero|wrong|bad|poor"
    r"|hard|difficult|trouble|afraid|sorry|wish|sure|always|all|first|anything|short|low|last|same"
    r"|keep|stay|within|away|than|less|deaf|blind"
    r"|(?:skip|lack|fail|stop|avoid|refrain|refus|den[yi]|declin|miss|forg[eo]t|prevent|prohibit|forbid|doubt|hat|los|ignor"
    r"|absen|struggl|postpon|cancel)\w*|(?:un(?!der|i[toqv])|non|dis(?!c[uo]|p[al]|t[ar]))[\w-]{3,}"
    r"|(?:im(?=po[sl]|pr[ao]|pa[t])|in(?=suf|corr|compl|compat|val|acc|app|adeq|act|eff|exp|vis|conv|consis|elig|sep)|ir(?=r)|il(?=le))\w+"
    r"|\w+less\w*)\b",
    re.IGNORECASE,
)
# Negative in form only, as above.
_NOT_AN_ENGLISH_DENIAL = re.compile(
    r"\s*(?:only|wait|help|believe|worry|mind|forget|hesitate|until|even|matter|stop|problem|doubt|wonder|way"
    r"|to mention|have to|see(?=[,.!])|you|they|it|we)\b"
    r"|\s*[,.!]|[^.!,]*\?|[^.!?]*\b(?:until|before|unless|without|but|yet)\b",
    re.IGNORECASE,
)
_NEGATIVE_WORD = re.compile(
    "[不無未非否禁欠暇]|にく[いくか]|づら|かね|まい(?![りっ])|のみ|だけ|のに|ばよかっ|たらよかっ|なし|ナシ|久しぶり|初耳|注意|気をつけ"
    "|あん?まり|全く|全然|ちょっと[。…]|微妙|残念|これから|まだ|そうだった|そうな[んの]|漏れ|忘れ|心配"
)
_CLAUSE_END = re.compile("[,.:;!?]")
TELLING_RELIABILITY = 0.7
DENIED_WORDS = 2  # how far from a negation its predicate may lie, in content words


def changed_negation(comparison: Comparison) -> Iterator[Finding]:
    if comparison.is_english:
        yield from _lost_in_english(comparison)
        yield from _gained_in_english(comparison)
    else:
        yield from _changed_on_return(comparison.source, comparison.back)


def english_denials(passage: Worded) -> list[Span]:
    """Each true negation."""
    found = ENGLISH_DENIAL.finditer(passage.prose)
    return [Span(*denial.span()) for denial in found if not _NOT_AN_ENGLISH_DENIAL.match(passage.prose, denial.end())]


def may_deny_in_english(passage: Worded) -> bool:
    return bool(_NEGATIVE_SENSE.search(passage.prose))


def _lost_in_english(comparison: Comparison) -> Iterator[Finding]:
    source, translation = comparison.source, comparison.translation
    for negation, denied in denials(source):
        if any(use.span.end == source.spans[denied[-1]].end for use in comparison.idioms):
            continue  # 手が離せない is "busy"
        counterpart = comparison.counterparts[_sentence_at(source, negation.start)].of(translation.prose)
        if comparison.links[denied].any() and not _NEGATIVE_SENSE.search(counterpart):
            span = predicate(source, denied, negation)
            yield Finding("negation_lost", span.of(source.text), span)


def _gained_in_english(comparison: Comparison) -> Iterator[Finding]:
    source, translation = comparison.source, comparison.translation
    senses = zip(source.content, comparison.equivalents, strict=True)
    if may_deny(source) or any(DENIAL in stems and word.lexeme.pos != "感動詞" for word, stems in senses):
        return
    telling = comparison.links & (reliability(source) >= TELLING_RELIABILITY)[:, None]
    for denial in ENGLISH_DENIAL.finditer(translation.prose):
        end = denial.end() + len(_CLAUSE_END.split(translation.prose[denial.end() :], 1)[0])
        denied = [number for number, span in enumerate(translation.spans) if denial.end() <= span.start < end]
        if telling[:, denied[:DENIED_WORDS]].any() and not _NOT_AN_ENGLISH_DENIAL.match(
            translation.prose, denial.end()
        ):
            yield Finding("negation_gained", denial[0], comparison.anchor(denial.end()))


def _changed_on_return(source: Worded, back: Worded) -> Iterator[Finding]:
    for denier, other in ((source, back), (back, source)):
        if may_deny(other):
            continue
        for negation, denied in denials(denier):
            lemmas = {denier.content[number].lexeme.lemma for number in denied}
            twins = [span for word, span in zip(other.content, other.spans, strict=True) if word.lexeme.lemma in lemmas]
            span = predicate(denier, denied, negation)
            if twins and denier is source:
                yield Finding("negation_lost", span.of(source.text), span)
            elif twins:
                yield Finding("negation_gained", span.of(back.text), twins[-1])


def denials(passage: Worded) -> Iterator[tuple[Span, list[int]]]:
    """Each true negation, with the numbers of the content words just before it."""
    formal = [found.span() for found in _NOT_A_DENIAL.finditer(passage.prose)]
    for word in passage.words:
        if is_negation(word.lexeme) and not any(start <= word.start < end for start, end in formal):
            sentence = passage.sentences[_sentence_at(passage, word.start)]
            before = [number for number, span in enumerate(passage.spans) if sentence.start <= span.start < word.start]
            if before:
                yield Span(word.start, word.end), before[-DENIED_WORDS:]


def predicate(passage: Worded, denied: list[int], negation: Span) -> Span:
    """出席しません rather than しません."""
    first, last = passage.content[denied[0]], passage.content[denied[-1]]
    is_one_predicate = last.lexeme.lemma in LIGHT_WORDS
    return Span((first if is_one_predicate else last).start, negation.end)


def may_deny(passage: Worded) -> bool:
    return any(is_negation(word.lexeme) for word in passage.words) or bool(_NEGATIVE_WORD.search(passage.prose))


def _sentence_at(passage: Worded, offset: int) -> int:
    return max(sum(sentence.start <= offset for sentence in passage.sentences) - 1, 0)
