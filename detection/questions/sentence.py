"""What questions need to know about the grammar of a parsed sentence. Phrases are named by their numbers."""

import re
from functools import cached_property

from detection.questions.patterns import pattern
from detection.syntax.tree import Tree
from translation.text.spans import Span
from translation.text.words import Word

NOMINAL = ("名詞", "代名詞", "接尾辞")
_QUOTATION = re.compile(r'「[^」]*」|『[^』]*』|“[^”]*”|"[^"]*"')


class Sentence:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree = tree.in_sentence_order()
        self.text = tree.text
        self.numbers = range(len(tree))
        self.spoken = [[word for word in each.words if not word.lexeme.is_punctuation] for each in tree.phrases]
        self.starting = {word.start: word for phrase in tree.phrases for word in phrase.words}
        self.ending = {word.end: word for word in self.starting.values()}

    @cached_property
    def is_polite(self) -> bool:
        return any(word.lexeme.lemma in ("です", "ます", "下さる") for word in self.starting.values())

    @cached_property
    def _quotations(self) -> list[Span]:
        return [Span(*match.span()) for match in _QUOTATION.finditer(self.text)]

    def is_quoted(self, offset: int) -> bool:
        return any(start < offset < end for start, end in self._quotations)

    def phrase_at(self, offset: int) -> int:
        return next((n for n in self.numbers if offset < self.tree.phrases[n].span.end), self.numbers[-1])

    def head(self, number: int) -> int | None:
        return self.tree.phrases[number].head

    def span(self, number: int) -> Span:
        """Returns the phrase without the punctuation around it."""
        words = self.spoken[number]
        return Span(words[0].start, words[-1].end) if words else self.tree.phrases[number].span

    def text_of(self, number: int) -> str:
        return self.span(number).of(self.text)

    def has_pause(self, number: int) -> bool:
        """Tells whether punctuation or a space follows the phrase."""
        return self.span(number).end < self.tree.phrases[number].span.end

    def first_of(self, number: int) -> int:
        """Returns the first phrase of all that modify this one, directly or not."""
        while children := self.tree.children[number]:
            number = min(children)
        return number

    def noun_words(self, number: int) -> list[Word]:
        """Returns the noun that the phrase starts with, or nothing if a verb or an adjective is its core."""
        words = self.spoken[number]
        count = next((at for at, word in enumerate(words) if word.lexeme.is_function), len(words))
        return words[:count] if count and words[count - 1].lexeme.pos in NOMINAL else []

    def noun_span(self, number: int) -> Span:
        words, start = self.noun_words(number), self.span(number).start
        return Span(start, words[-1].end if words else start)

    def noun(self, number: int) -> str:
        return self.noun_span(number).of(self.text)

    def marker(self, number: int) -> str:
        """Returns what follows a phrase's noun, such as には or について."""
        return self.text[self.noun_span(number).end : self.span(number).end] if self.noun_words(number) else ""

    def is_person(self, number: int) -> bool:
        """Tells whether the phrase's noun is somebody, or a body of people such as a department."""
        words = self.noun_words(number)
        return bool(words) and (
            words[-1].lexeme.detail == "人名" or bool(pattern("<person>$").search(self.noun(number)))
        )

    def is_predicate(self, number: int) -> bool:
        marker = self.marker(number)
        if self.noun_words(number):
            return bool(pattern("だ(?!け)|です|でし|では(?:な|あ)|じゃ|であ|なの|なん").match(marker))
        return any(word.lexeme.pos in ("動詞", "形容詞") or word.lexeme.lemma == "です" for word in self.spoken[number])

    def verb(self, number: int) -> str:
        """Returns the dictionary form of the phrase's verb, such as 送る or 確認する, or nothing if it has none."""
        words = self.spoken[number]
        at = next((at for at, word in enumerate(words) if word.lexeme.pos == "動詞"), None)
        if at is None or any(word.lexeme.is_function for word in words[:at]):
            return ""
        return self.text[words[0].start : words[at].start] + words[at].lexeme.base

    def chain(self, number: int) -> range:
        """Returns the phrase with those that only continue its predicate, as ない does in 軽くない."""
        last = number
        while last + 1 in self.numbers and not self.has_pause(last) and self._continues(last):
            last += 1
        return range(number, last + 1)

    def _continues(self, number: int) -> bool:
        following = self.text[self.span(number + 1).start :]
        joint = pattern("(?:[てでく][はも]?|じゃ|こと[はがもに]|必要[はがも])$").search(self.text_of(number))
        return bool(
            pattern("<helper>" if joint else "こと[はがもに]?(?:でき|出来|な[るりっ])|必要[はがも]").match(following)
        )

    def predicate_text(self, number: int) -> str:
        return self.text[self.span(number).start : self.span(self.chain(number)[-1]).end]

    def governor(self, number: int) -> int | None:
        """Returns the nearest predicate that the phrase depends on, directly or not."""
        head = self.head(number)
        while head is not None and not self.is_predicate(head) and self.head(head) is not None:
            head = self.head(head)
        return head

    def dependents(self, number: int) -> list[int]:
        """Returns the phrases that depend on any part of a predicate, in order."""
        chain = self.chain(number)
        return sorted(child for each in chain for child in self.tree.children[each] if child < number)

    def marked(self, number: int, markers: str) -> list[int]:
        """Returns the nouns that depend on a predicate and whose marker matches a pattern."""
        return [each for each in self.dependents(number) if pattern(markers).fullmatch(self.marker(each))]

    def is_negated(self, number: int) -> bool:
        lemmas = {word.lexeme.lemma for each in self.chain(number) for word in self.spoken[each]}
        is_idiom = pattern("<not_a_denial>").search(self.predicate_text(number))
        return not lemmas.isdisjoint(("ない", "無い", "ず")) and not is_idiom

    def clause_start(self, number: int, after: int = -1) -> int:
        """Returns the offset at which a predicate's subject would be written: after any topic or earlier clause."""
        first = number
        for each in reversed(self.dependents(number)):
            words = self.spoken[each]
            is_opener = not words or words[-1].lexeme.pos in ("接続詞", "感動詞") or self.marker(each).endswith("は")
            is_clause = self.is_predicate(each) and not pattern("(?:[てでとく]|ように)$").search(self.text_of(each))
            if is_opener or is_clause or self.has_pause(each) or each != first - 1 or self.first_of(each) <= after:
                break
            first = self.first_of(each)
        return (
            self.word_start(self.tree.phrases[first].span.start) if first else len(self.text) - len(self.text.lstrip())
        )

    def word_start(self, offset: int) -> int:
        """Moves an offset back over a prefix such as お, which the parser sometimes leaves in the phrase before."""
        previous = self.ending.get(offset)
        return previous.start if previous and previous.lexeme.pos == "接頭辞" else offset
