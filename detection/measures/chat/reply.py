"""The JSON that a chat model must answer in, and what is believed of it. Nothing in a reply is taken on trust."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, ValidationError

from detection.measures.opinion import Mistake, Opinion, Rewrite, Severity
from detection.measures.reasons import Code
from detection.questions.question import Kind, Option, Question, Wording, question
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.text.protected import Protector
from translation.text.spans import Span

MOST_OF_EACH = 4  # every wording is translated, which may be paid for
LONGEST_REMARK = 400
MOST_GROWTH, ROOM_TO_GROW = 2, 60  # a wording is at most twice as long as its sentence, and this much more


class Part(BaseModel):
    # OpenAI's strict schemas must forbid other fields. A server that enforces no schema may still send some.
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


class Remark(Part):
    ja: str
    en: str

    def wording(self) -> Wording:
        ja, en = (_one_line(each)[:LONGEST_REMARK] for each in (self.ja or self.en, self.en or self.ja))
        return Wording(ja=ja, en=en)


class SaidError(Part):
    quote: str
    kind: Code
    severity: Severity
    explanation: Remark


class SaidReading(Part):
    label: Remark
    rewrite: str


class SaidQuestion(Part):
    quote: str
    kind: Kind
    question: Remark
    readings: list[SaidReading]


class SaidSentence(Part):
    id: int
    errors: list[SaidError]
    questions: list[SaidQuestion]
    rewrites: list[str]


class Reply(Part):
    sentences: list[SaidSentence]


SCHEMA = Reply.model_json_schema()


def read_reply(reply: str, texts: list[str], protector: Protector) -> list[Opinion]:
    """Return an opinion for each text. A sentence that the model left out is an error, and never a pass."""
    try:
        # A server that enforces no schema may wrap the object in a code fence.
        parsed = Reply.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1])
        said = {sentence.id: sentence for sentence in parsed.sentences}
        return [_opinion(said[number], text, protector) for number, text in enumerate(texts, start=1)]
    except (ValidationError, KeyError):
        raise EngineError("reply", Complaint.NO_OPINION.about()) from None


def _opinion(said: SaidSentence, text: str, protector: Protector) -> Opinion:
    errors = [
        Mistake(
            start=span.start,
            end=span.end,
            kind=each.kind,
            severity=each.severity,
            explanation=each.explanation.wording(),
        )
        for each in said.errors
        if (span := _span_of(each.quote, text))
    ]
    rewrites = [each for each in dict.fromkeys(map(_one_line, said.rewrites)) if _rewords(each, text, protector)]
    return Opinion(
        errors=sorted(errors, key=lambda error: error["severity"] != "major")[:MOST_OF_EACH],
        questions=list(_questions(said.questions, text, protector))[:MOST_OF_EACH],
        rewrites=[Rewrite(text=each) for each in rewrites[:MOST_OF_EACH]],
    )


def _questions(said: list[SaidQuestion], text: str, protector: Protector) -> Iterator[Question]:
    for each in said:
        labels = {_one_line(reading.rewrite): reading.label.wording() for reading in each.readings}
        options = [
            Option(label["ja"], label["en"], Span(0, len(text)), rewrite)
            for rewrite, label in labels.items()
            if _rewords(rewrite, text, protector)
        ]
        if (span := _span_of(each.quote, text)) and len(options) > 1:
            asked = each.question.wording()
            yield question(text, span, each.kind, (asked["ja"], asked["en"]), options[:MOST_OF_EACH])


def _span_of(quote: str, text: str) -> Span | None:
    """Models cannot count characters, so they quote the source, and what they misquote is dropped."""
    quote = quote.strip()
    start = text.find(quote) if quote else -1
    return Span(start, start + len(quote)) if start >= 0 else None


def _rewords(wording: str, text: str, protector: Protector) -> bool:
    """A wording keeps every link, mention and protected term, and brings none of its own."""
    old, new = (sorted(span.of(each) for span in protector.find(each)) for each in (text, wording))
    return (
        wording not in ("", _one_line(text)) and len(wording) <= MOST_GROWTH * len(text) + ROOM_TO_GROW and old == new
    )


def _one_line(text: str) -> str:
    return "".join(each if each.isprintable() or each in "\u3000\u200d" else " " for each in text).strip()
