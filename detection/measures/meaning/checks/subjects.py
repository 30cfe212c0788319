"""Japanese omits its subjects, and an engine then guesses one."""

import re
from collections.abc import Iterator
from itertools import compress

from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.passages import Worded
from detection.measures.reasons import Finding
from translation.text.scripts import KANJI
from translation.text.spans import Span

_THIRD_PERSON = re.compile(r"\b(?:he|she|him|his|her)\b", re.IGNORECASE)
_RETURNED_THIRD_PERSON = re.compile("彼女|彼(?![らの]?ら|氏)")
_PERSON = re.compile(
    r".*[彼人者員長師士家手客生主官係役氏様殿君父母親兄姉弟妹子娘夫妻嫁孫甥姪婿祖男女王神帝翁婆爺坊僧医友輩司犬猫奴達方誰児婦君民臣将優]$"
    r"|さん|ちゃん|彼.*|此奴|其奴|自分|自身|担当|部下|同僚|相手|人物|旦那|家内|女[性房]|男性|[少青]年|子供|.*[弟妹]|教授|監督|大統領|首相|隣"
    r"|パパ|ママ|ボス|ペット|スタッフ|[ァ-ヺー]+(?:[ャダザナバタサカラマ]ー|スト|マン|ニア|アント)"
)
# How a Japanese sentence ends, and the English subject that cannot go with it unless the other party is named too.
_WRONG_SUBJECTS = [
    (
        re.compile(
            r"(?:いたしま(?:す|した)|[伺参]いま(?:す|した)|参ります|申し上げます|せていただきます|(?<!あり[がか])たい(?:です)?)[。!]?$"
        ),
        re.compile(r"(?!.*\b(?:I|me|my|we|us|our)\b)(?:[^,]*, )?(you)\b", re.IGNORECASE),
    ),
    (
        re.compile(r"(?:[てで](?:ください|下さい)|[てで](?:いただ|もら)[けえ]ま(?:す|せん)か)[。!?]?$"),
        re.compile(
            r"(?!.*\b(?:you\w*|please|let|like|hope|want|need|appreciate|grateful"
            r"|love|could|(?:some|any)(?:one|body))\b)(?:[^,]*, )?(I|we)\b",
            re.IGNORECASE,
        ),
    ),
]
# A verb whose form tells who acts, and the English subject that it therefore cannot have.
_VERB = rf"[{KANJI}ァ-ヺー]+[ぁ-ゖ]{{0,3}}?"
_MARKED_VERBS = [
    (
        re.compile(
            rf"[おご]{_VERB}(?:を差し上げ|いたし|申し上げ|し(?=[たてま])|する)|{_VERB}て(?:参り|まいり|あげ)|{_VERB}いたし|伺|拝[見読受]"
        ),
        re.compile(
            r"(?:^|[,.] |\b(?:that|the \w+|when|after|once) )"
            r"(you)(?:'ll|'ve|'re| will| have| are)?(?: be)?(?: give \w+ an?)? $",
            re.I,
        ),
    ),
    (
        re.compile(
            rf"[おご]{_VERB}になっ|おっしゃ|いらっしゃ|召し上が"
            rf"|{_VERB}(?:なさっ|[てで](?:くださっ|くれた|くれて|いただき、?ありがと))"
        ),
        re.compile(r"\b(I|we)(?:'ll|'ve|'m|'re| will| have| had| am| are| was| were)? $", re.I),
    ),
]
_OWN_HONORIFICS = re.compile("世話|馳走|願い|待たせ|預かり")  # English often makes the other party their subject


def invented_subjects(comparison: Comparison) -> Iterator[Finding]:
    if _mentions_someone(comparison.source):
        return
    if comparison.is_english:
        if pronoun := _THIRD_PERSON.search(comparison.translation.prose):
            yield Finding("invented_subject", pronoun[0], comparison.anchor(pronoun.start()))
    elif (pronoun := _RETURNED_THIRD_PERSON.search(comparison.back.prose)) and comparison.source.spans:
        yield Finding("invented_subject", pronoun[0], comparison.source.spans[-1])


def swapped_speakers(comparison: Comparison) -> Iterator[Finding]:
    """A humble verb or a wish is the writer's own, and a request is for the reader to carry out."""
    if not comparison.is_english:
        return
    for sentence, counterpart in zip(comparison.source.sentences, comparison.counterparts, strict=True):
        for ending, wrong in _WRONG_SUBJECTS:
            subject = wrong.match(comparison.translation.prose, *counterpart)
            if subject and ending.search(sentence.of(comparison.source.prose)):
                yield Finding("invented_subject", subject[1], comparison.anchor(subject.end()))


def swapped_actors(comparison: Comparison) -> Iterator[Finding]:
    """A humble verb is the writer's act and a respectful one somebody else's, in whichever clause it stands."""
    source, translation = comparison.source, comparison.translation
    for verbs, wrong in _MARKED_VERBS if comparison.is_english else ():
        for verb in (found for found in verbs.finditer(source.prose) if not _OWN_HONORIFICS.search(found[0])):
            linked = within([Span(*verb.span())], source.spans)[0] @ comparison.links > 0
            subjects = [wrong.search(translation.prose, 0, span.start) for span in compress(translation.spans, linked)]
            if subject := next(filter(None, subjects), None):
                yield Finding("invented_subject", subject[1], Span(*verb.span()))


def _mentions_someone(source: Worded) -> bool:
    nouns = [word.lexeme for word in source.content if word.lexeme.pos in ("名詞", "代名詞", "接尾辞")]
    has_mention = any(span.of(source.text)[0] in "@＠" for span in source.protected)
    return has_mention or any(
        noun.subpos == "固有名詞" or noun.lemma.isascii() or _PERSON.fullmatch(noun.lemma) for noun in nouns
    )
