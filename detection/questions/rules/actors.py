"""Who acts, and for whom, where the particles do not tell."""

from collections.abc import Iterator

from detection.questions.patterns import pattern
from detection.questions.question import Option, Question, question
from detection.questions.sentence import Sentence
from translation.text.spans import Span

_WHO_ACTS = ("「{}」の主語は誰ですか？", "Who is the subject of “{}”?")
_PRONOUNS = {"私": ("私", "I"), "私たち": ("私たち", "We"), "あなた": ("あなた", "You")}
_WHICH_SIDE = ("「{}」は、する側ですか、される側ですか？", "Does “{}” do this, or is it done to them?")


def unnamed_actors(sentence: Sentence) -> Iterator[Question]:
    """Asks about a duty, a plan or a report whose subject is left out: 岸田さんに聞くと、行く必要があるそうだ."""
    for number in sentence.numbers:
        # The parser may hang the speaker on the reported verb, across the person spoken to.
        subjects = [
            each for each in sentence.marked(number, "が|から") if not any(map(sentence.has_pause, range(each, number)))
        ]
        if subjects or not _is_deed(sentence, number):
            continue
        start = sentence.span(number).start
        mood = pattern("[^、。]{1,14}?(?:(?P<duty><duty>)|<plan>|(?P<speech><speech>))").match(sentence.text, start)
        if not mood or mood.start(mood.lastgroup or 0) > sentence.span(sentence.chain(number)[-1]).end:
            continue
        people = [each for each in range(number) if sentence.is_person(each) and not _is_object(sentence, each, number)]
        topics = [each for each in people if sentence.marker(each) in ("は", "も")]
        if topics and not pattern("<speech>").search(sentence.text, start):
            continue
        if len(people) == len(topics) == 1 and mood["speech"] and pattern("[ただ](?:と|って)").search(mood[0]):
            continue  # people mostly report their own past
        if any(sentence.marker(each) == "が" and sentence.noun(each) in _PRONOUNS for each in range(number)):
            continue
        named = [each for each in people if not pattern("<writer>").fullmatch(sentence.noun(each))]
        if not named and (people or not mood["duty"]):
            continue
        at = sentence.clause_start(number, after=max(people, default=-1))
        choices = {sentence.noun(each): (sentence.noun(each), sentence.noun(each)) for each in named[-2:]}
        choices |= {
            f"{sentence.noun(each)}自身": choices.pop(sentence.noun(each)) for each in topics[-1:] if each in named[-2:]
        }
        choices |= (
            {"私": ("私", "I")}
            if named
            else {"私": ("私", "I"), "私たち": ("私たち", "We"), "あなた": ("あなた", "You")}
        )
        options = [Option(*label, Span(at, at), f"{noun}が") for noun, label in choices.items()]
        yield question(sentence.text, sentence.span(number), "who", _WHO_ACTS, options)


def unnamed_feelers(sentence: Sentence) -> Iterator[Question]:
    """Asks whose state is described when two people have been named: 取引先に担当を紹介したら、不安そうでした."""
    for number in sentence.numbers:
        state = pattern("<state>").match(sentence.text, sentence.span(number).start)
        people = [each for each in range(number) if state and sentence.is_person(each)]
        names = [noun for noun in dict.fromkeys(map(sentence.noun, people)) if not pattern("<writer>").fullmatch(noun)]
        if len(names) > 1 and not any(sentence.marker(each) in ("は", "も") for each in people):
            if sentence.marked(number, "が"):
                continue
            at = sentence.clause_start(number, after=people[-1])
            options = [Option(name, name, Span(at, at), f"{name}は") for name in names[-2:]]
            yield question(sentence.text, sentence.span(number), "who", _WHO_ACTS, options)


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
