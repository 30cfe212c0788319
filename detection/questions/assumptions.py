"""What an English translation says about people that its Japanese source does not.

Japanese leaves out subjects, recipients and gender, and English cannot. The way back drops them again, so a round trip
does not show the engine's guess.
"""

from collections.abc import Iterator
from typing import NamedTuple

from detection.questions.patterns import pattern
from detection.questions.question import Assumption, AssumptionKind, Option, Wording, readings
from detection.questions.sentence import Sentence
from detection.syntax.tree import Tree
from translation.text.scripts import primary
from translation.text.spans import Span


class Person(NamedTuple):
    ja: str
    subject: str
    object: str
    named_by: str  # the Japanese words that the pronoun may translate


_PEOPLE = (
    Person("私", "I", "me", "<writer_word>"),
    Person("私たち", "we", "us", "<writer_word>"),
    Person("あなた", "you", "you", "あなた|貴方|(?<![一-龥])君|きみ|お前|御社|貴社|そちら|皆|みな|みんな|お客|各位"),
    Person("彼", "he", "him", "彼"),
    Person("彼女", "she", "her", "彼女"),
    Person("彼ら", "they", "them", "彼ら|彼女[らた]|それら|これら"),
)
_WRITERS, _READER, _OTHERS = _PEOPLE[:2], _PEOPLE[2], _PEOPLE[3:]


def assumptions_in(tree: Tree, translation: str, source: str, target: str) -> list[Assumption]:
    """Returns them in sentence order. Only Japanese translated into English has any."""
    if (primary(source), primary(target)) != ("ja", "en"):
        return []
    sentence = Sentence(tree)
    plain = pattern("<english_formula>").sub("", translation)
    found = [*_subjects(sentence, plain), *_recipients(sentence, plain), *_genders(sentence, translation)]
    return sorted(found, key=lambda each: each["start"])


def _subjects(sentence: Sentence, translation: str) -> Iterator[Assumption]:
    for person, number in _paired(sentence, translation):
        possible = _possible_subjects(
            sentence.text[sentence.span(number).start : sentence.span(sentence.chain(number)[-1]).end]
        )
        if not possible:
            continue
        at = sentence.clause_start(number)
        has_topic = any(sentence.marker(each).endswith("は") for each in range(number))
        particle = "は" if _is_main(sentence, number) and not has_topic else "が"
        options = [
            Option(each.ja, each.subject, Span(at, at), each.ja + particle) for each in possible if each != person
        ]
        yield _assumption(sentence, sentence.span(number), "subject", Wording(ja=person.ja, en=person.subject), options)


def _paired(sentence: Sentence, translation: str) -> list[tuple[Person, int]]:
    """Pairs the pronouns that the source lacks with the verbs that lack a subject, main clause with main clause."""
    main: list[Person] = []
    subordinate: list[Person] = []
    for match in pattern("<english_subject>").finditer(translation):
        word = match[0].split()[-1].lower()
        person = next(each for each in _PEOPLE if each.subject.lower() == word)
        is_subordinate = pattern("<english_subordinate>").search(translation[: match.end() - len(word)])
        if not _is_named(sentence, person):
            (subordinate if is_subordinate else main).append(person)
    verbs = [number for number in _clauses(sentence) if not _has_subject(sentence, number)]
    last = verbs.pop() if verbs and _is_main(sentence, verbs[-1]) else None
    pairs = [(main.pop(), last)] if main and last is not None else []
    # An earlier clause that has the same subject needs no note of its own.
    earlier = [person for person in subordinate + main if person not in dict(pairs)]
    return pairs + ([(earlier[0], verbs[0])] if earlier and len(verbs) == 1 else [])


def _is_main(sentence: Sentence, number: int) -> bool:
    following = sentence.chain(number)[-1] + 1
    return following not in sentence.numbers or bool(pattern("予定|つもり").match(sentence.text_of(following)))


def _clauses(sentence: Sentence) -> list[int]:
    """Returns the verbs that end a clause of their own, leaving out those that describe a noun or help another verb."""
    helpers = {each for number in sentence.numbers for each in sentence.chain(number)[1:]}
    found = []
    for number in sentence.numbers:
        last = sentence.chain(number)[-1]
        is_linked = sentence.has_pause(last) or pattern("(?:ので|から|が|けど|たら|ば|と)$").search(
            sentence.text_of(last)
        )
        if sentence.verb(number) and number not in helpers and (is_linked or _is_main(sentence, number)):
            found.append(number)
    return [number for number in found if not pattern("<impersonal>").match(sentence.predicate_text(number))]


def _has_subject(sentence: Sentence, number: int) -> bool:
    topics = [each for each in range(number) if sentence.marker(each) in ("は", "も") and sentence.is_person(each)]
    return bool(topics or sentence.marked(number, "が"))


def _possible_subjects(predicate: str) -> tuple[Person, ...]:
    """Returns nobody where the grammar has already chosen, as it does in a request."""
    if pattern(
        "くださ|下さ|(?:いただ|頂|もら)[けえ]|くれ(?:ま[すせ]|る|ない)|ほしい|欲しい|ましょう|なさい|[てで]ね?$"
    ).search(predicate):
        return ()
    if pattern(
        "いたし|致し|申し|伺|参り|拝[見読受]|いただ|頂[きく]|おりま|[おご][^、]+し[まてた]|たい(?!そう|らし|です[か？])"
    ).search(predicate):
        return _WRITERS
    if pattern("になり|になっ|なさ|いらっしゃ|おっしゃ").search(predicate) and predicate.startswith(
        ("お", "ご", "いら", "なさ")
    ):
        return (_READER, *_OTHERS)
    return _PEOPLE


def _recipients(sentence: Sentence, translation: str) -> Iterator[Assumption]:
    match = pattern("<english_recipient>").search(translation)
    person = next((each for each in _PEOPLE if match and each.object == match[1].lower()), None)
    if person is None or _is_named(sentence, person):
        return
    for number in reversed(sentence.numbers):
        verb = pattern("^[おご]|(?:いたす|致す|くださる|いただく)$").sub("", sentence.verb(number))
        if not pattern("<passed_on>").match(verb):
            continue
        if not any(map(sentence.is_person, sentence.marked(number, "[にへ][はも]?|まで"))):
            at = sentence.word_start(sentence.span(number).start)
            # Nobody asks the reader to send a thing to the reader, or sends it to themselves.
            is_request = not _possible_subjects(sentence.predicate_text(number))
            possible = [
                each for each in _PEOPLE if each != person and each not in ((_READER,) if is_request else _WRITERS)
            ]
            options = [Option(f"{each.ja}に", f"to {each.object}", Span(at, at), f"{each.ja}に") for each in possible]
            assumed = Wording(ja=f"{person.ja}に", en=f"to {person.object}")
            yield _assumption(sentence, sentence.span(number), "recipient", assumed, options)
        return


def _genders(sentence: Sentence, translation: str) -> Iterator[Assumption]:
    if pattern("<gendered>").search(sentence.text):
        return
    people = [each for each in sentence.numbers if _is_individual(sentence, each)]
    titles = list(pattern("<english_title>").finditer(translation))
    named = [each for each in people if any(word.lexeme.subpos == "固有名詞" for word in sentence.noun_words(each))]
    genders = {bool(match["male"]) for match in titles or pattern("<english_gendered>").finditer(translation)}
    # With several people and several genders, nothing here says which is whose.
    candidates = (named or people) if titles else people
    if len(genders) == 1 and len(candidates) == max(1, len(titles)):
        choices = [Wording(ja="女性", en="a woman"), Wording(ja="男性", en="a man")]
        assumed = choices.pop(genders.pop())
        for number in candidates:
            span = sentence.noun_span(number)
            option = Option(choices[0]["ja"], choices[0]["en"], span, f"{span.of(sentence.text)}（{choices[0]['ja']}）")
            yield _assumption(sentence, span, "gender", assumed, [option])


def _is_individual(sentence: Sentence, number: int) -> bool:
    return sentence.is_person(number) and not pattern(
        "(?:<organisation>|^<writer>|あなた|[たど][ちも]|達|皆さん|皆様)$"
    ).search(sentence.noun(number))


def _is_named(sentence: Sentence, person: Person) -> bool:
    """Tells whether the source has a word that the pronoun stands for, as any name may for "he" or "she"."""
    if pattern(person.named_by).search(sentence.text):
        return True
    if person.subject == "they":
        return any(sentence.marker(each) in ("は", "が", "を") for each in sentence.numbers)
    return person in _OTHERS and any(_is_individual(sentence, each) for each in sentence.numbers)


def _assumption(
    sentence: Sentence, span: Span, kind: AssumptionKind, assumed: Wording, options: list[Option]
) -> Assumption:
    return Assumption(
        start=span.start, end=span.end, kind=kind, assumed=assumed, readings=readings(sentence.text, options)
    )
