"""A check's sentences and its translated message, arranged for the page and the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from revision.checks.models import Check, CheckedSentence, Dismissal
from revision.checks.shown_analysis import ShownAnalysis
from translation.text.message import Sentence, surroundings
from translation.text.spans import Span


@dataclass(kw_only=True)
class ShownSentence(ShownAnalysis):
    row: CheckedSentence
    check: Check


def shown(check: Check, rows: Iterable[CheckedSentence] | None = None) -> list[ShownSentence]:
    setup = check.setup
    dismissed = set(Dismissal.objects.filter(owner_id=check.owner_id).values_list("digest", flat=True))
    return [
        ShownSentence(
            row=row,
            check=check,
            placed=Sentence(row.text, tuple(Span(*piece) for piece in row.pieces)),
            analysis=row.analysis,
            setup=setup,
            is_done=row.is_done,
            dismissed=dismissed,
        )
        for row in (check.sentences.all() if rows is None else rows)
    ]


def laid_out(check: Check, sentences: Sequence[ShownSentence]) -> list[tuple[str, ShownSentence | None]]:
    """Lay out the translated message: each sentence with the layout before it, and last the layout that ends it."""
    gaps = surroundings(check.text, [sentence.placed.span for sentence in sentences], check.target)
    return list(zip(gaps, [*sentences, None], strict=True))


def translated_message(check: Check) -> str:
    pieces = laid_out(check, shown(check))
    return check.translation or "".join(gap + (sentence.translation if sentence else "") for gap, sentence in pieces)
