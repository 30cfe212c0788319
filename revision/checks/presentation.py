"""A check's sentences and its translated message, arranged for the page and the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404

from revision.checks.models import Check, CheckedSentence, Dismissal
from revision.checks.open_choices import ShownQuestion, digest
from revision.checks.shown_analysis import ShownAnalysis, Underline
from revision.engines import catalog
from translation.text.message import Sentence, surroundings
from translation.text.spans import Span


@dataclass(kw_only=True)
class ShownSentence(ShownAnalysis):
    row: CheckedSentence
    check: Check

    def underline(self, number: int) -> Underline:
        if number >= len(self.all_underlines):
            raise Http404
        return self.all_underlines[number]

    def question(self, number: int) -> ShownQuestion:
        if number >= len(self.all_questions):
            raise Http404
        return self.all_questions[number]

    @property
    def lacks_translated_readings(self) -> bool:
        """Tell whether the result came from a project's bulk analysis, which translates no readings."""
        questions = self.analysis["questions"] if self.analysis and self.questions else []
        readings = (reading for each in questions for reading in each["readings"])
        return not self.check.translation and any("translation" not in reading for reading in readings)

    @property
    def is_engine_paid(self) -> bool:
        engine = catalog.all_engines().get(self.check.engine)
        return engine is None or engine.is_paid


def shown(check: Check, rows: Iterable[CheckedSentence] | None = None) -> list[ShownSentence]:
    setup = check.setup
    dismissed = set(Dismissal.objects.filter(owner_id=check.owner_id).values_list("digest", flat=True))
    rows = list(check.sentences.all() if rows is None else rows)
    if check.scope_id:
        digests = [
            digest(row.text, each, check.scope_id) for row in rows if row.analysis for each in row.analysis["questions"]
        ]
        dismissed.update(dismissals_of_questions(check).filter(digest__in=digests).values_list("digest", flat=True))
    return [
        ShownSentence(
            row=row,
            check=check,
            placed=Sentence(row.text, tuple(Span(*piece) for piece in row.pieces)),
            analysis=row.analysis,
            setup=setup,
            is_done=row.is_done,
            dismissed=dismissed,
            asks=True,
            scope_id=check.scope_id,
        )
        for row in rows
    ]


def asked(check: Check) -> QuerySet[CheckedSentence]:
    """Return the sentences that have a question, dismissed or not."""
    return check.sentences.filter(analysis__questions__0__isnull=False)


def dismissals_of_questions(check: Check) -> QuerySet[Dismissal]:
    """Return the owner's dismissals or, in a project, everyone's: there a digest names the document."""
    return Dismissal.objects.all() if check.scope_id else Dismissal.objects.filter(owner_id=check.owner_id)


def laid_out(check: Check, sentences: Sequence[ShownSentence]) -> list[tuple[str, ShownSentence | None]]:
    """Lay out the translated message: each sentence with the layout before it, and last the layout that ends it."""
    gaps = surroundings(check.text, [sentence.placed.span for sentence in sentences], check.target)
    return list(zip(gaps, [*sentences, None], strict=True))


def translated_message(check: Check) -> str:
    pieces = laid_out(check, shown(check))
    return check.translation or "".join(gap + (sentence.translation if sentence else "") for gap, sentence in pieces)
