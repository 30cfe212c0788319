"""The lexicon of expressions that have two readings. `docs/questions.md` describes its files."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from detection.questions.conjugation import form_at, inflected
from detection.questions.patterns import LEXICON, pattern
from detection.questions.question import Kind, Option, Question, question
from detection.questions.sentence import NOMINAL, Sentence
from translation.text.spans import Span

LONGEST_LEAD = 30  # characters that `before` may cover


@dataclass(frozen=True)
class Entry:
    """An expression, its readings, and where it is open. Each condition is a regular expression."""

    kind: Kind
    word: str
    readings: list[str]
    ask: tuple[str, str] = ("「{}」はどの意味ですか？", "What do you mean by “{}”?")
    labels: tuple[tuple[str, str], ...] = ()
    inflects: bool = False
    before: str = ""
    after: str = ""
    unless_follows: str = ""
    sentence: str = ""
    unless: str = ""
    head: str = ""
    unless_head: str = ""
    dependents: str = ""
    unless_dependents: str = ""
    negated: bool | None = None
    in_compounds: bool = False

    @property
    def opening(self) -> str:
        """Returns what all forms of the expression start with."""
        if not self.inflects:
            return self.word.lower()
        return self.word[:-2] if self.word.endswith(("する", "くる", "ある", "ない", "いい")) else self.word[:-1]


@cache
def entries(language: str) -> list[Entry]:
    found = []
    for path in sorted((LEXICON / language).glob("*.toml")):
        for group in tomllib.loads(path.read_text(encoding="utf-8"))["group"]:
            shared: dict[str, Any] = {"kind": path.stem, **group}
            for spelt, value in shared.pop("words").items():
                own = value if isinstance(value, dict) else {"readings": value}
                found += [Entry(word=word, **shared | own) for word in spelt.split("|")]
    return found


@cache
def _by_first_letter(language: str) -> dict[str, list[tuple[str, Entry]]]:
    index = defaultdict(list)
    for entry in entries(language):
        index[entry.opening[0]].append((entry.opening, entry))
    return dict(index)


def listed_expressions(sentence: Sentence, language: str) -> Iterator[Question]:
    """Yields a question for each expression of the lexicon that the sentence uses in a way that leaves it open."""
    index, text = _by_first_letter(language), sentence.text
    for start in sentence.starting:
        for opening, entry in index.get(text[start].lower(), ()):
            if text[start : start + len(opening)].lower() == opening and (found := _ask(sentence, entry, start)):
                yield found


def _ask(sentence: Sentence, entry: Entry, start: int) -> Question | None:
    text = sentence.text
    end, form = start + len(entry.word), ""
    if entry.inflects:
        end, form = form_at(sentence, start, entry.word) or (start, "")
    word = Span(start, end)
    span = _extent(sentence, entry, word) if start < end else None
    if span is None or not _is_open(sentence, entry, span):
        return None
    after = pattern(entry.after).match(text, end)
    fields = {
        **(after.groupdict() if after else {}),
        "all": span.of(text),
        "before": text[span.start : start],
        "word": word.of(text),
        "after": text[end : span.end],
        "do": "いたします" if pattern("<humble>").search(text) else "します" if sentence.is_polite else "する",
    }
    options = []
    for place, reading in enumerate(entry.readings):
        wordings, *label = reading.split(" = ")
        wording = _in_register(wordings.split(" / "), sentence).format_map(fields)
        # Without a label of its own, a reading is named by its wording.
        ja, en = entry.labels[place] if entry.labels else [wording, wording, *label][-2:]
        if replacement := inflected(wording, form, sentence, end) if form else wording:
            if span.start == 0 and text[0].isupper():
                replacement = replacement[0].upper() + replacement[1:]
            options.append(Option(ja.format_map(fields) if label or entry.labels else ja, en, span, replacement))
    return question(text, span, entry.kind, entry.ask, options) if len(options) > 1 else None


def _in_register(wordings: list[str], sentence: Sentence) -> str:
    """Picks from a humble, a polite and a plain wording, of which the first two may be missing."""
    humble, polite, plain = ([wordings[0]] * 2 + wordings)[-3:]
    return (
        humble
        if pattern("<to_outsiders>").search(sentence.text) and sentence.is_polite
        else polite
        if sentence.is_polite
        else plain
    )


def _extent(sentence: Sentence, entry: Entry, word: Span) -> Span | None:
    """Returns the expression with the words that belong to it on either side, if they are there and are whole."""
    text = sentence.text
    after = pattern(entry.after).match(text, word.end)
    if not after or after.end() not in sentence.ending:
        return None
    leads = (start for start in sentence.starting if word.start - LONGEST_LEAD <= start <= word.start)
    start = next((start for start in leads if pattern(entry.before).fullmatch(text, start, word.start)), None)
    return None if start is None else Span(start, after.end())


def _is_open(sentence: Sentence, entry: Entry, span: Span) -> bool:
    if not (entry.in_compounds or sentence.tree.is_spaced) and _is_in_compound(sentence, span):
        return False
    first, last = sentence.phrase_at(span.start), sentence.phrase_at(span.end - 1)
    governor = sentence.governor(last)
    if entry.negated is not None and entry.negated != (governor is not None and sentence.is_negated(governor)):
        return False
    head = "" if governor is None else sentence.predicate_text(governor)
    # The parser may hang a phrase on any part of the expression, and may join it to the expression's own phrase.
    others = {each for number in range(first, last + 1) for each in sentence.dependents(number) if each < first}
    lead = sentence.text[sentence.span(first).start : span.start]
    dependents = "\n".join(filter(None, [*map(sentence.text_of, sorted(others)), lead]))
    wanted = [(entry.sentence, sentence.text), (entry.head, head), (entry.dependents, dependents)]
    unwanted = [(entry.unless, sentence.text), (entry.unless_head, head), (entry.unless_dependents, dependents)]
    if entry.unless_follows:
        unwanted.append((f"(?:{entry.unless_follows})\\Z", sentence.text[: span.start]))
    return all(pattern(source).search(text) for source, text in wanted) and not any(
        source and pattern(source).search(text) for source, text in unwanted
    )


def _is_in_compound(sentence: Sentence, span: Span) -> bool:
    """Tells whether the span is only part of a longer noun, as 森 is in 森林 or 森さん."""
    first, last = sentence.starting[span.start].lexeme, sentence.ending[span.end].lexeme
    previous, following = sentence.ending.get(span.start), sentence.starting.get(span.end)
    joins_previous = previous is not None and (
        previous.lexeme.pos == "接頭辞"
        or (
            previous.lexeme.pos in NOMINAL
            and previous.lexeme.detail != "副詞可能"  # 明日 is a phrase of its own, whatever the parser says
            and first.pos in NOMINAL
            and _share_phrase(sentence, span.start)
        )
    )
    joins_following = following is not None and (
        following.lexeme.pos == "接尾辞"
        or (following.lexeme.pos == "名詞" and last.pos in NOMINAL and _share_phrase(sentence, span.end))
    )
    return joins_previous or joins_following


def _share_phrase(sentence: Sentence, offset: int) -> bool:
    return sentence.phrase_at(offset - 1) == sentence.phrase_at(offset)
