"""Who acts, and for whom, where the particles do not tell."""

from collections.abc import Iterator

from detection.questions.patterns import pattern
from detection.questions.question import Option, Question, question
from detection.questions.sentence import Sentence
from translation.text.spans import Span

_WHO_ACTS = ("「{}」の主語は誰ですか？", "Who is the subject of “{}”?")
_PRONOUNS = (("私", "I", "私"), ("私たち", "We", "私たち"), ("あなた", "You", "あなた"))  # two labels and a wording
_WHICH_SIDE = ("「{}」は、する側ですか、される側ですか？", "Does “{}” do this, or is it done to them?")


def unnamed_actors(sentence: Sentence) -> Iterator[Question]:
    """Asks about a duty, a plan or a report whose subject is left out: 岸田さんに聞くと、行く必要があるそうだ."""
    for number in sentence.numbers:
        if not _is_deed(sentence, number) or _has_subject(sentence, number):
            continue
        span = sentence.span(number)
        mood = pattern("[^、。]{1,14}?(?:(?P<duty><duty>)|<plan>|(?P<speech><speech>))").match(
            sentence.text, span.start
        )
        if not mood or mood.start(mood.lastgroup or 0) > sentence.span(sentence.chain(number)[-1]).end:
            continue
        people = [each for each in range(number) if sentence.is_person(each) and not _is_object(sentence, each, number)]
        topics = [sentence.noun(each) for each in people if sentence.marker(each) in ("は", "も")]
        # A topic is the subject, unless it reports what somebody will do. People mostly report their own past.
        is_own_past = len(people) == 1 and mood["speech"] and pattern("[ただ](?:と|って)").search(mood[0])
        if topics and (is_own_past or not pattern("<speech>").search(sentence.text, span.start)):
            continue
        if names := _others(sentence, people):
            subjects = [(name, name, f"{name}自身" if name in topics else name) for name in names] + [_PRONOUNS[0]]
        else:
            subjects = list(_PRONOUNS) if mood["duty"] and not people else []
        if subjects:
            at = sentence.clause_start(number, after=max(people, default=-1))
            options = [Option(ja, en, Span(at, at), f"{noun}が") for ja, en, noun in subjects]
            yield question(sentence.text, span, "who", _WHO_ACTS, options)


def unnamed_feelers(sentence: Sentence) -> Iterator[Question]:
    """Asks whose state is described when two people have been named: 取引先に担当を紹介したら、不安そうでした."""
    for number in sentence.numbers:
        if not pattern("<state>").match(sentence.text, sentence.span(number).start) or sentence.marked(number, "が"):
            continue
        people = [each for each in range(number) if sentence.is_person(each)]
        names = _others(sentence, people)
        if len(names) > 1 and not any(sentence.marker(each) in ("は", "も") for each in people):
            at = sentence.clause_start(number, after=people[-1])
            options = [Option(name, name, Span(at, at), f"{name}は") for name in names]
            yield question(sentence.text, sentence.span(number), "who", _WHO_ACTS, options)


def _others(sentence: Sentence, people: list[int]) -> list[str]:
    """Returns the names of the last two people who are not the writer."""
    return [noun for noun in dict.fromkeys(map(sentence.noun, people)) if not pattern("<writer>").fullmatch(noun)][-2:]


def _has_subject(sentence: Sentence, number: int) -> bool:
    """The parser may hang a speaker on the reported verb across a comma, and a pronoun on a verb in between."""
    near = any(not any(map(sentence.has_pause, range(each, number))) for each in sentence.marked(number, "が|から"))
    return near or any(sentence.text_of(each) == f"{noun}が" for each in range(number) for _, _, noun in _PRONOUNS)


def _is_deed(sentence: Sentence, number: int) -> bool:
    """Tells whether the phrase is something that a person does, in words that do not show which person."""
    verb = sentence.verb(number)
    if not verb or pattern("<shows_who>").search(sentence.predicate_text(number)):
        return False
    return bool(pattern("<deed>").fullmatch(verb) or sentence.marked(number, "を"))


def _is_object(sentence: Sentence, person: int, verb: int) -> bool:
    """Tells whether the person is what the verb acts on, or only describes a noun, and so cannot be its subject."""
    marker = sentence.marker(person)
    if marker == "の":
        return not pattern("話|説明|連絡|メール|指示").match(sentence.text_of(person + 1))
    return (
        sentence.head(person) == verb
        and marker not in ("は", "も")
        and not any(map(sentence.has_pause, range(person, verb)))
    )


def doers_or_receivers(sentence: Sentence) -> Iterator[Question]:
    """Asks about a person who may do the thing or have it done to them: 田中さんの紹介, 田中さんに送ってもらう."""
    for number in sentence.numbers:
        head = sentence.head(number)
        if head is None or not sentence.is_person(number) or pattern("<writer>").fullmatch(sentence.noun(number)):
            continue
        if sides := _sides(sentence, number, head):
            person, span = sentence.noun(number), sentence.span(number)
            options = [
                Option(f"{person}がする", f"{person} does it", span, person + sides[0]),
                Option(f"{person}が対象", f"It is about or for {person}", span, person + sides[1]),
            ]
            ask = (_WHICH_SIDE[0].replace("{}", person), _WHICH_SIDE[1].replace("{}", person))
            marked = Span(span.start, sentence.noun_span(head).end) if sentence.marker(number) == "の" else span
            yield question(sentence.text, marked, "who", ask, options)


def _sides(sentence: Sentence, number: int, head: int) -> tuple[str, str] | None:
    """Returns the markers that make the person the doer and the receiver."""
    marker, verb, predicate = sentence.marker(number), sentence.verb(head), sentence.predicate_text(head)
    others = [each for each in sentence.dependents(head) if each != number and sentence.is_person(each)]
    if marker == "の" and head == number + 1:
        if pattern("<by_or_about>").fullmatch(sentence.noun(head)):
            return "による", "についての"
        if pattern("<by_or_towards>").fullmatch(sentence.noun(head)):
            return "による", "に対する"
        return {"写真": ("が撮った", "が写っている"), "絵": ("が描いた", "を描いた")}.get(sentence.noun(head))
    if others:
        return None
    if marker in ("に", "には") and pattern("<told_to>").fullmatch(verb):
        is_favour = pattern("[てで](?:もら(?![えお])|ほしい|欲しい|いただ[きくい])").search(predicate)
        return ("から", "に対して") if is_favour and not pattern("せて").search(predicate) else None
    if marker in ("は", "も") and not sentence.marked(head, "[をがには]|と|から|について")[1:]:
        if pattern("<shows_who>").search(predicate) or not pattern("<object_or_subject>").fullmatch(verb):
            return None
        return "が", "に" if pattern("<told_to>").fullmatch(verb) and not verb.startswith("紹介") else "を"
    return None


def companions(sentence: Sentence) -> Iterator[Question]:
    """Asks whether the first of two people goes along or is met: 田中さんと佐藤さんを訪ねた."""
    for number in sentence.numbers[:-2]:
        if sentence.marker(number) != "と" or sentence.marker(number + 1) not in ("に", "を", "へ"):
            continue
        governor = sentence.governor(number + 1)
        is_errand = governor is not None and pattern("<errand>").fullmatch(sentence.verb(governor))
        if is_errand and sentence.is_person(number) and sentence.is_person(number + 1):
            first, second = sentence.noun(number), sentence.noun(number + 1)
            span = Span(sentence.span(number).start, sentence.noun_span(number + 1).end)
            options = [
                Option(f"{first}は同行する", f"Together with {first}", span, f"{first}と一緒に{second}"),
                Option("両方が相手", "To both of them", span, f"{first}と{second}の両方"),
            ]
            ask = (f"{first}は、一緒にする人ですか、相手ですか？", f"Do you do this with {first}, or to {first}?")
            yield question(sentence.text, span, "who", ask, options)
