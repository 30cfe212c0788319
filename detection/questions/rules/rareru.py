"""The ending れる or られる, which marks respect, ability or the passive."""

from collections.abc import Iterator

from detection.questions.conjugation import form_at, inflected
from detection.questions.patterns import pattern
from detection.questions.question import Option, Question, question
from detection.questions.sentence import Sentence
from detection.syntax.inflection import forms
from translation.text.spans import Span
from translation.text.words import Word

_ASK = ("「{}」は、尊敬・可能・受け身のどれですか？", "Does “{}” show respect, ability, or something done to them?")
_RESPECTFUL = {
    "食べる": "召し上がる",
    "見る": "ご覧になる",
    "来る": "いらっしゃる",
    "いる": "いらっしゃる",
    "言う": "おっしゃる",
    "着る": "お召しになる",
    "寝る": "お休みになる",
    "する": "なさる",
}


def rareru(sentence: Sentence) -> Iterator[Question]:
    for number in sentence.numbers:
        words, verb = sentence.spoken[number], sentence.verb(number)
        ending = next((word for word in words if word.lexeme.lemma in ("れる", "られる")), None)
        if not verb or not ending or _is_set_phrase(sentence, number):
            continue
        # A word of time may share the verb's phrase.
        start = next(word.start for word in words if word.lexeme.detail != "副詞可能")
        verb = verb[start - words[0].start :]
        if sentence.ending[ending.start].lexeme.pos != "動詞" or not forms(verb).get("passive"):
            continue
        if found := form_at(sentence, start, forms(verb)["passive"][0] + "る"):
            span = Span(start, found[0])
            options = list(_options(sentence, number, verb, ending, span, found[1]))
            if len(options) > 1:
                yield question(sentence.text, span, "rareru", _ASK, options)


def _is_set_phrase(sentence: Sentence, number: int) -> bool:
    """Tells whether the passive is one that nobody reads otherwise, such as 考えられる or 改善が見られる."""
    lead = sentence.text_of(number - 1) if number else ""
    return bool(pattern("<fixed_passive>").search(f"{lead}{sentence.predicate_text(number)}"))


def _options(sentence: Sentence, number: int, verb: str, ending: Word, span: Span, form: str) -> Iterator[Option]:
    text = sentence.text
    others = [
        each for each in sentence.marked(number, "(?:に|から|より|によって|により)[はも]?") if sentence.is_person(each)
    ]
    listener = next((each for each in others if sentence.marker(each) == "に"), None)
    if others and (listener is None or not pattern("<told_to>").fullmatch(verb)):
        return  # somebody else does it
    subject = _subject(sentence, number)
    is_personal = subject is not None and sentence.is_person(subject)
    is_asked = bool(pattern("(?:てい)?ま(?:す|した|せん|せんでした)[か？?]").match(text, ending.end))
    is_respected = is_personal and subject is not None and pattern("<respected>$").search(sentence.noun(subject))
    is_state = pattern("てい|ており|てる|てしま").match(text, ending.end)

    if (is_respected or (is_asked and not is_personal)) and (
        new := inflected(_respectful(verb), form, sentence, span.end)
    ):
        yield Option("尊敬：その人がする", "Respect: they do it", span, new)
    if ending.lexeme.lemma == "られる" and not is_state:
        new = inflected(f"{verb}ことができる", form, sentence, span.end)
        if new and not pattern("ない[でよ]|ず").match(text, ending.end):
            yield Option("可能：することができる", "Ability: it can be done", span, new)
    passive = ("受け身：ほかの人にされる", "Passive: someone else does it")
    if listener is not None:
        yield Option(*passive, sentence.span(listener), f"{sentence.noun(listener)}から")
    elif pattern("<done_to_people>" if is_personal else "<done_to_things>").fullmatch(verb):
        yield Option(
            *passive,
            Span(span.start, span.start),
            "ほかの人から" if pattern("<told_to>").fullmatch(verb) else "ほかの人に",
        )


def _subject(sentence: Sentence, number: int) -> int | None:
    """Returns the nearest person that could be the subject, or else the nearest thing."""
    own = sentence.marked(number, "[がはも]")
    topics = [each for each in range(number) if sentence.marker(each) in ("は", "も")]
    candidates = sorted({*own, *topics}, key=lambda each: (sentence.is_person(each), each))
    return candidates[-1] if candidates else None


def _respectful(verb: str) -> str:
    if verb in _RESPECTFUL:
        return _RESPECTFUL[verb]
    return f"{verb[:-2]}なさる" if verb.endswith("する") else f"お{forms(verb)['stem'][0]}になる"
