"""Modifiers that could belong to either of two words that follow them."""

from collections.abc import Iterator

from detection.questions.patterns import pattern
from detection.questions.question import Option, Question, question
from detection.questions.sentence import Sentence
from translation.text.spans import Span

LONGEST_CLAUSE = 3  # phrases; a longer clause says enough about its noun to show which it is
_LISTING = ("と", "や", "および", "及び", "または", "か")


def modifiers_of_two_nouns(sentence: Sentence) -> Iterator[Question]:
    """Asks about 新しい製品の価格 and 古い机と椅子."""
    text = sentence.text
    for number in sentence.numbers[:-2]:
        first, second = number + 1, number + 2
        link = sentence.marker(first)
        if link not in ("の", *_LISTING) or sentence.has_pause(number) or sentence.has_pause(first):
            continue
        if not (_is_plain_noun(sentence, first) and _is_plain_noun(sentence, second)):
            continue
        opener = _opener(sentence, number, is_list=link != "の")
        if opener is None:
            continue
        span = Span(sentence.span(opener).start, sentence.noun_span(second).end)
        modifier, one, two = text[span.start : sentence.span(first).start], sentence.noun(first), sentence.noun(second)
        if text.count(modifier) > 1:
            continue  # each noun has been given its own
        if link == "の":
            pause = "、" if opener < number else ""
            options = [
                Option(modifier + one, f"It describes {one}", span, f"「{modifier}{one}」の{two}"),
                Option(modifier + two, f"It describes {two}", span, f"{one}の{pause}{modifier}{two}"),
            ]
        elif sentence.head(first) == second and sentence.marker(second) != "の":
            options = [
                Option(f"{one}だけ", f"Only {one}", span, f"{two}{link}、{modifier}{one}"),
                Option("両方", "Both", span, f"{modifier}{one}{link}{modifier}{two}"),
            ]
        else:
            continue
        ask = (f"「{modifier}」は、どこまでかかりますか？", f"What does “{modifier}” describe?")
        yield question(text, span, "modifier_scope", ask, options)


def _opener(sentence: Sentence, number: int, *, is_list: bool) -> int | None:
    """Returns the first phrase of the modifier that ends with this one, if it would suit both nouns after it."""
    first, second, opener = number + 1, number + 2, sentence.first_of(number)
    words, own = sentence.spoken[number], sentence.text_of(number)
    people = sentence.is_person(first) + sentence.is_person(second)
    is_named = sentence.noun_words(first)[0].lexeme.subpos == "固有名詞"
    is_action = sentence.noun_words(second)[-1].lexeme.detail == "サ変可能" and not pattern("<also_a_thing>$").search(
        sentence.noun(second)
    )
    if not words or sentence.head(number) not in (first, second) or number - opener >= LONGEST_CLAUSE:
        return None
    if any(map(sentence.has_pause, range(opener, number))) or (is_action and not is_list):
        return None
    if sentence.verb(number):
        is_attributive = words[-1].lexeme.form.startswith(("連体形", "終止形"))
        # Among things, only a finished event is as likely to be about the second: 昨日届いた部品の請求書.
        is_event = people == 0 and own.endswith(("た", "だ")) and (is_list or pattern("<handled>").match(own))
        return opener if is_attributive and (people == 2 or is_event) else None
    if pattern("<describes_people>").fullmatch(own):
        return opener if people == 2 else None
    if is_named or (is_list and people == 1):
        return None
    if pattern("<describes_anything>").fullmatch(own):
        return opener
    is_adjective = words[0].lexeme.pos in ("形容詞", "形状詞") and own.endswith(("い", "な"))
    return opener if is_list and is_adjective else None


def _is_plain_noun(sentence: Sentence, number: int) -> bool:
    words = sentence.noun_words(number)
    if not words or pattern("<empty_noun>").fullmatch(sentence.noun(number)):
        return False
    return words[0].lexeme.pos != "代名詞" and not words[0].lexeme.is_numeral and words[-1].lexeme.detail != "副詞可能"


def shared_nouns(sentence: Sentence) -> Iterator[Question]:
    """Asks about 田中さんと佐藤さんの上司 and 営業部の田中さんと佐藤さん."""
    for number in sentence.numbers[:-2]:
        three = range(number, number + 3)
        if not all(_is_plain_noun(sentence, each) for each in three) or any(map(sentence.has_pause, three[:2])):
            continue
        one, two, last = map(sentence.noun, three)
        links = (sentence.marker(number), sentence.marker(number + 1))
        span = Span(sentence.span(number).start, sentence.noun_span(number + 2).end)
        are_people = all(map(sentence.is_person, three))
        if links == ("と", "の") and are_people and not sentence.tree.children[number]:
            ask = (f"「{last}」は、{one}にもかかりますか？", f"Does “{last}” belong to {one} too?")
            options = [
                Option(f"{two}の{last}だけ", f"Only to {two}", span, f"{two}の{last}と、{one}"),
                Option("両方", "To both", span, f"{one}の{last}と{two}の{last}"),
            ]
        elif links == ("の", "と") and sentence.marker(number + 2) != "の" and _is_shared(sentence, number, are_people):
            ask = (f"「{one}の」は、{last}にもかかりますか？", f"Does “{one}の” describe {last} too?")
            options = [
                Option(f"{two}だけ", f"Only {two}", span, f"{last}と、{one}の{two}"),
                Option("両方", "Both", span, f"{one}の{two}と{one}の{last}"),
            ]
        else:
            continue
        yield question(sentence.text, span, "modifier_scope", ask, options)


def _is_shared(sentence: Sentence, number: int, are_people: bool) -> bool:
    """Tells whether the first noun is of a sort that narrows a list: a department, a place or a status."""
    narrows = are_people or sentence.noun_words(number)[-1].lexeme.detail == "地名"
    return narrows and not sentence.tree.children[number]


def mixed_lists(sentence: Sentence) -> Iterator[Question]:
    """Asks how a list that has both "or" and "and" is grouped: 部長または課長と経理."""
    noun = "[一-龥ァ-ヶーA-Za-z]+(?:さん)?"
    either, both = "または|又は|もしくは|あるいは|か", "と|および|及び"
    for match in pattern(
        f"({noun})(?:({either})({noun})({both})|({both})({noun})({either}))({noun})(?=[のがをにはで])"
    ).finditer(sentence.text):
        one, link, two, next_link, last = filter(None, match.groups())
        span = Span(*match.span())
        if (
            span.start in sentence.starting
            and span.end in sentence.ending
            and sentence.ending[match.start(8)].lexeme.pos != "動詞"
        ):
            groups = (f"「{one}{link}{two}」{next_link}{last}", f"{one}{link}「{two}{next_link}{last}」")
            options = [Option(group, group, span, group) for group in groups]
            yield question(
                sentence.text,
                span,
                "modifier_scope",
                ("どこまでが一組ですか？", "Which of these go together?"),
                options,
            )


def times_of_two_verbs(sentence: Sentence) -> Iterator[Question]:
    """Asks about 昨日届いた資料を読んだ, where either the arriving or the reading was yesterday."""
    text = sentence.text
    for number in sentence.numbers[:-2]:
        adverb = pattern("(?P<past><past_time>)|(?P<future><future_time>)|<manner>|(?P<place><place>)").match(
            text, sentence.span(number).start
        )
        if (
            not adverb
            or adverb.end() not in sentence.ending
            or sentence.marker(number) not in ("", "で")
            or sentence.has_pause(number)
        ):
            continue
        inner = next(
            (
                each
                for each in sentence.numbers[number : number + LONGEST_CLAUSE]
                if sentence.verb(each) and sentence.span(each).end > adverb.end()
            ),
            None,
        )
        if inner is None or inner + 1 not in sentence.numbers or not _is_plain_noun(sentence, inner + 1):
            continue
        outer = sentence.governor(inner + 1)
        ending = sentence.spoken[inner][-1].lexeme
        if outer is None or not sentence.verb(outer) or not ending.form.startswith(("連体形", "終止形")):
            continue
        is_past = [bool(pattern("<past>").search(sentence.predicate_text(each))) for each in (inner, outer)]
        between = text[sentence.span(inner).end : sentence.span(outer).start]
        if (adverb["past"] and not all(is_past)) or (adverb["future"] and any(is_past)):
            continue
        if pattern("<past_time>|<future_time>|<date>|<manner>|[。、]").search(between):
            continue
        span = Span(adverb.start(), sentence.noun_span(inner + 1).end)
        whole = Span(span.start, sentence.span(outer).start)
        options = [
            Option(
                text[span.start : sentence.span(inner).end],
                f"It goes with {sentence.verb(inner)}",
                span,
                f"「{span.of(text)}」",
            ),
            Option(
                adverb[0] + sentence.text_of(outer),
                f"It goes with {sentence.verb(outer)}",
                whole,
                text[adverb.end() : whole.end] + adverb[0],
            ),
        ]
        ask = (f"「{adverb[0]}」は、どちらの動作にかかりますか？", f"Which action does “{adverb[0]}” describe?")
        yield question(text, span, "modifier_scope", ask, options)
