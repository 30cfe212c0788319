"""An English date in figures, whose month comes first in some countries and second in others."""

from collections.abc import Iterator

from detection.questions.patterns import pattern
from detection.questions.question import Option, Question, question
from detection.questions.sentence import Sentence
from translation.text.spans import Span

_MONTHS = "January February March April May June July August September October November December"
# Without a year, a leading zero or a preposition, 3/4 is more likely a fraction.
_DATE = (
    r"(?<![\w/.-])(?:(?=0|\d+/0|\d+/\d+/)|(?<=\bon )|(?<=\bby )|(?<=\bdue )|(?<=\buntil )|(?<=\bfrom ))"
    r"(1[0-2]|0?[1-9])/(1[0-2]|0?[1-9])(?:/(\d{4}|\d\d))?(?![\w/]| of\b)"
)


def numeric_dates(sentence: Sentence) -> Iterator[Question]:
    for match in pattern(_DATE).finditer(sentence.text):
        first, second, span = int(match[1]), int(match[2]), Span(*match.span())
        if first != second and span.end in sentence.ending and sentence.ending[span.end].start >= span.start:
            options = []
            for month, day in ((first, second), (second, first)):
                written = f"{_MONTHS.split()[month - 1]} {day}"
                year = f", {('20' + match[3])[-4:]}" if match[3] else ""
                options.append(Option(f"{month}月{day}日", written, span, written + year))
            yield question(
                sentence.text, span, "vague_time", ("「{}」は何月何日ですか？", "Which date is “{}”?"), options
            )
