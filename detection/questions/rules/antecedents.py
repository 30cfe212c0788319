"""Pronouns that could stand for either of two things named earlier in the sentence."""

from collections.abc import Iterator

from detection.questions.patterns import pattern
from detection.questions.question import Option, Question, question
from detection.questions.sentence import Sentence
from translation.text.spans import Span

MOST_CANDIDATES = 3
_ASK = ("「{}」はどれを指しますか？", "Which does “{}” refer to?")
_ASK_WHO = ("「{}」は誰を指しますか？", "Who does “{}” refer to?")
_PRONOUN = (
    "(?P<person>彼女|彼|本人|その人|その方(?!が))(?=[はがのにをもとへ]|から)"
    "|(?P<thing>それ|これ|そちら)(?=[はがをも]|の|で(?:お願|進め)|に(?!より|よっ|伴|加え|対し|合わせ|、|して))"
    "|(?P<owner>その)(?!<set_phrase_after_sono>)"
    "|(?P<company>同社)"
)


def pronouns(sentence: Sentence) -> Iterator[Question]:
    for number in sentence.numbers:
        match = pattern(_PRONOUN).match(sentence.text, sentence.span(number).start)
        if not match or match.end() not in sentence.ending:
            continue
        nouns = [each for each in range(number) if _can_be_meant(sentence, each, match.lastgroup)]
        if match["owner"] and number + 1 in sentence.numbers:
            # その資料 after 資料 is that one.
            following = sentence.noun(number + 1)
            if not following or following in sentence.text[: match.start()]:
                continue
            if not any(sentence.marker(each) in ("と", "や") and each + 1 in nouns for each in nouns):
                continue
        names = list(dict.fromkeys(_full_name(sentence, each) for each in nouns))[-MOST_CANDIDATES:]
        if len(names) > 1:
            span = Span(*match.span())
            options = [Option(name, name, span, f"{name}の" if match["owner"] else name) for name in names]
            yield question(sentence.text, span, "reference", _ASK_WHO if match["person"] else _ASK, options)


def reflexives(sentence: Sentence) -> Iterator[Question]:
    """Asks whose self 自分 is, when somebody other than the writer has been named."""
    for number in sentence.numbers:
        if sentence.noun(number) != "自分" or sentence.marker(number) not in ("の", "が", "で", "を", "に"):
            continue
        people = [each for each in range(number) if _can_be_meant(sentence, each, "person")]
        names = list(dict.fromkeys(map(sentence.noun, people)))[-2:]
        is_reported = pattern("<speech>").search(sentence.text, sentence.span(number).end)
        if len(names) > 1 or (names and (is_reported or sentence.marker(number) == "の")):
            span = sentence.noun_span(number)
            writer = "私自身" if sentence.marker(number) == "で" else "私"
            options = [Option(name, name, span, f"{name}自身") for name in names] + [Option("私", "I", span, writer)]
            yield question(sentence.text, span, "who", _ASK_WHO, options)


def _can_be_meant(sentence: Sentence, number: int, sort: str | None) -> bool:
    words, noun = sentence.noun_words(number), sentence.noun(number)
    if not words or not pattern("[はがをにとやも]|から|では?|には|にも").fullmatch(sentence.marker(number)):
        return False
    last = words[-1].lexeme
    if (
        last.pos == "代名詞"
        or last.detail in ("副詞可能", "助数詞可能", "助数詞")
        or pattern("<writer>|<empty_noun>").fullmatch(noun)
    ):
        return False
    if sort == "company":
        return noun.endswith("社")
    if sort == "person":
        return sentence.is_person(number) and not pattern("<organisation>$").search(noun)
    return sort == "owner" or not sentence.is_person(number)


def _full_name(sentence: Sentence, number: int) -> str:
    """Returns the noun, with its owner where that is all that tells it from another: A社の案 and B社の案."""
    noun = sentence.noun(number)
    has_twin = any(sentence.noun(each) == noun for each in sentence.numbers if each != number)
    if has_twin and number and sentence.head(number - 1) == number:
        return sentence.text_of(number - 1) + noun
    return noun
