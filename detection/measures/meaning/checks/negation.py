"""A statement that became its opposite.

Good translators turn negations round all the time (少なくない as "many", 苦手 as "not good at"). So a negation
counts only if the word that it denies is in the translation, with the other polarity.
"""

import re
from collections.abc import Iterator

from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.glosses import english_stems
from detection.measures.meaning.passages import Worded
from detection.measures.meaning.vocabulary import ENGLISH_DENIAL, LIGHT_WORDS, is_negation, stem
from detection.measures.reasons import Finding
from translation.text.plain_wording import plain_wording
from translation.text.spans import Span

# Negative in form only: must, may, only, questions and invitations, apologies and other set phrases.
_NOT_A_DENIAL = re.compile(
    r"(?:なければ|なきゃ|なくちゃ|なくて[はも]|ないと(?!思|おも|い[うっい]|言|聞|の|き|こ)|ねば|ざるを|なくも|ないこと[はも]|ずには|ないわけに)[^。、]{0,8}"
    r"|しか[^。、]*|かも[^。、]{0,6}|(?:だけ|ばかり|のみ)(?:で|じゃ|なら)[^。、]{0,3}"
    r"|(?:ない|ません)(?:[んの]?です|でしょう|でした|の|ん?だっ)?[かけ?](?!ら|ど|れ)|なかった(?:です|っ)?[かけ?](?!ら|ど|れ)"
    r"|ね(?![えぇー])|じゃない(?:の|!)|(?<=[たい])じゃない"
    r"|(?:[すスゴ][みいミ]|申し?訳|しょうが|仕方|違い|とんでも|[構かま]{1,2}[いわ]|たまら|[に]?[過す]ぎ|相?変わら|思わ(?=ず)"
    r"|[間ま]も|何[とも気]|なんと|もったい|に限ら|にも[かか関]{1,2}わら|絶え|欠かせ|欠かさ|やむを[得え]|問題|てなら|かね|忘れ(?=ず|ないで)|目が|とも言え)"
    r"[はがもご]?(?:ざい|あり)?(?:な[いかく]|ません|ず)"
)
# A translator may say a negation with one of these, but they are as common where there is none.
_MAYBE_NEGATIVE = re.compile(
    r"\b(?:just|yet|still|before|too|off|out|afraid|sorry|wish|sure|always|all|first|anything|short|low|last|same"
    r"|keep|stay|within|away|than|(?:remain|a?wait|separate|progress)\w*)\b",
    re.IGNORECASE,
)
NEGATIVE_SENSE = re.compile(
    r"n['’]t\b|\b(?:no|not|cannot|never|none|nothing|nobody|nowhere|neither|nor|without|hardly|barely|rarely|seldom"
    r"|scarcely|few|little|only|until|except|instead|rather|free|zero|wrong|bad|poor|hard|difficult|trouble|less|deaf"
    r"|blind|pending|outstanding|yet to|out of"
    r"|(?:skip|lack|fail|stop|avoid|refrain|refus|den[yi]|declin|miss|forg[eo]t|prevent|prohibit|forbid|doubt|hat|los|ignor"
    r"|absen|exclu|omit|reject|struggl|postpon|cancel)\w*|(?:un(?!der|i[toqv])|non|dis(?!c[uo]|p[al]|t[ar]))[\w-]{3,}"
    r"|(?:im(?=po[sl]|pr[ao]|pa[t])|in(?=suf|corr|compl|compat|val|acc|app|adeq|act|eff|exp|vis|conv|consis|elig|sep)|ir(?=r)|il(?=le))\w+"
    r"|\w+less\w*)\b",
    re.IGNORECASE,
)
# Negative in form only, as above.
_NOT_AN_ENGLISH_DENIAL = re.compile(
    r"\s*(?:only|wait|help|believe|worry|mind|forget|hesitate|until|even|matter|stop|problem|doubt|wonder|way"
    r"|(?:more|less|fewer|later|earlier) than|to mention|have to|see(?=[,.!])|you|they|it|we)\b"
    r"|\s*[,.!]|[^.!,]*\?|[^.!?]*\b(?:until|before|unless|without|but|yet)\b",
    re.IGNORECASE,
)
_NEGATIVE_WORD = re.compile(
    "不(?!具合|動産|思議)|無(?![事料])|未(?!来)|非(?!常)|[否禁欠暇]|少な|にく[いくか]|づら|かね|まい(?![りっ])|のみ|だけ|のに|ばよかっ|たらよかっ|なし|ナシ|久しぶり|初耳|注意|気をつけ"
    "|あん?まり|全く|全然|ちょっと[。…]|微妙|残念|これから|まだ|そうだった|そうな[んの]|漏れ|忘れ|心配"
    "|苦手|下手|嫌|駄目|[だダ][めメ]|遠慮|控え|難し|困難|厳し|見送|結構|大丈夫|いいえ|いえ|いや|ううん|違[いうっ]|やめ|止め|休|留守|外し|切[られ]"
)
_NEGATIVE_ADVERB = re.compile(
    "(?:(?:問題|[間ま]も|滞り|間違い)なく|相?変わらず|思わず)$"
)  # none of these denies its verb
_DENIED_STATE = re.compile("[てで][はも]?(?:い|おり|おら|あり)?(?:ません|な[いかく]っ?|ず)$")
_CLAUSE_END = re.compile("[,.:;!?]")
# What stands between a verb and its negation, as in 修正されておりません and ご利用いただけません.
_HELPERS = LIGHT_WORDS | {
    "出来る",
    "御座る",
    "致す",
    "頂く",
    "下さる",
    "貰う",
    "呉れる",
    "仕舞う",
    "置く",
    "来る",
    "切る",
    "いらっしゃる",
}
_FEW = re.compile(
    r"(?<!\ba )(?<!\bnot )(?<!\bno )(?<!n't )\b(?:few|little|rare(?:ly)?|seldom)\b"
    r"|(?:\bnot|n['’]t) (?:many|much|common|often)\b",
    re.IGNORECASE,
)
USUAL_STEMS = 6  # how many of the words in a dictionary's glosses give a word's usual sense
DENIED_WORDS = 2  # how far from a negation its predicate may lie, in content words


def changed_negation(comparison: Comparison) -> Iterator[Finding]:
    if comparison.is_english:
        yield from _lost_in_english(comparison)
        yield from _gained_in_english(comparison)
    else:
        yield from _changed_on_return(comparison.source, comparison.back)


def english_denials(passage: Worded) -> list[Span]:
    """Find each true negation."""
    found = ENGLISH_DENIAL.finditer(passage.prose)
    return [Span(*denial.span()) for denial in found if not _NOT_AN_ENGLISH_DENIAL.match(passage.prose, denial.end())]


def may_deny_in_english(passage: Worded) -> bool:
    return bool(NEGATIVE_SENSE.search(passage.prose) or _MAYBE_NEGATIVE.search(passage.prose))


def _lost_in_english(comparison: Comparison) -> Iterator[Finding]:
    source, translation = comparison.source, comparison.translation
    for negation, denied in denials(source):
        if any(use.span.end == source.spans[denied[-1]].end for use in comparison.idioms):
            continue  # 手が離せない is "busy"
        counterpart = comparison.counterparts[_sentence_at(source, negation.start)].of(translation.prose)
        if _is_left_undenied(source, denied, counterpart):
            span = predicate(source, denied, negation)
            yield Finding("negation_lost", span.of(source.text), span)
        if NEGATIVE_SENSE.search(counterpart):
            continue
        is_plain = comparison.links[denied].any() or _is_plainly_affirmed(source, negation, comparison.back)
        if _comes_back_affirmed(source, denied, comparison.back) or (
            is_plain and not _MAYBE_NEGATIVE.search(counterpart)
        ):
            span = predicate(source, denied, negation)
            yield Finding("negation_lost", span.of(source.text), span)


def _is_left_undenied(source: Worded, denied: list[int], english: str) -> bool:
    """Say whether a word that is negative itself has lost its denial, as when 少なくない becomes "few"."""
    word = source.content[_head(source, denied)]
    if (head := word.lexeme).lemma == "少ない":
        return bool(_FEW.search(english))
    negative = [stem(found[0]) for found in NEGATIVE_SENSE.finditer(english)]
    is_quality = head.pos in ("形容詞", "形状詞") and not source.prose.startswith("に", word.end)  # めったにない
    is_alone = len(negative) == len(list(denials(source))) == 1
    return is_quality and is_alone and negative[0] in english_stems(head.lemma)[:USUAL_STEMS]


def _is_plainly_affirmed(source: Worded, negation: Span, back: Worded) -> bool:
    """Say whether a denied state, such as ていません, comes back with nothing denied."""
    is_state = _DENIED_STATE.search(source.prose, max(negation.start - 6, 0), negation.end)
    return bool(is_state and back.words) and not may_deny(back)


def _comes_back_affirmed(source: Worded, denied: list[int], back: Worded) -> bool:
    """Say whether the denied word is in the back translation, with no negation left anywhere."""
    head = source.content[_head(source, denied)].lexeme.lemma
    is_back = head not in _HELPERS and any(word.lexeme.lemma == head for word in back.content)
    return is_back and not any(is_negation(word.lexeme) for word in back.words)


def _gained_in_english(comparison: Comparison) -> Iterator[Finding]:
    source, translation = comparison.source, comparison.translation
    if may_deny(source) or (comparison.back.words and not may_deny(comparison.back)):
        return
    for denial in ENGLISH_DENIAL.finditer(translation.prose):
        end = denial.end() + len(_CLAUSE_END.split(translation.prose[denial.end() :], 1)[0])
        denied = [number for number, span in enumerate(translation.spans) if denial.end() <= span.start < end]
        if comparison.links[:, denied[:DENIED_WORDS]].any() and not _NOT_AN_ENGLISH_DENIAL.match(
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
    """Find each true negation, with the numbers of the content words just before it."""
    plain = plain_wording(passage.prose, "ja")
    formal = [plain.typed(Span(*found.span())) for found in _NOT_A_DENIAL.finditer(plain.text)]
    for word in passage.words:
        if is_negation(word.lexeme) and not any(start <= word.start < end for start, end in formal):
            sentence = passage.sentences[_sentence_at(passage, word.start)]
            before = [number for number, span in enumerate(passage.spans) if sentence.start <= span.start < word.start]
            if before:
                first = min(before.index(_head(passage, before)), max(len(before) - DENIED_WORDS, 0))
                yield Span(word.start, word.end), before[first:]


def predicate(passage: Worded, denied: list[int], negation: Span) -> Span:
    """Return the whole negated predicate: 出席しません rather than しません."""
    return Span(passage.content[_head(passage, denied)].start, negation.end)


def _head(passage: Worded, before: list[int]) -> int:
    """Return the last of these content words that has a meaning of its own."""
    return next(
        (number for number in reversed(before) if passage.content[number].lexeme.lemma not in _HELPERS), before[-1]
    )


def may_deny(passage: Worded) -> bool:
    negations = (word for word in passage.words if is_negation(word.lexeme))
    is_denied = any(not _NEGATIVE_ADVERB.search(passage.prose, max(word.start - 6, 0), word.end) for word in negations)
    return is_denied or bool(_NEGATIVE_WORD.search(passage.prose))


def _sentence_at(passage: Worded, offset: int) -> int:
    return max(sum(sentence.start <= offset for sentence in passage.sentences) - 1, 0)
