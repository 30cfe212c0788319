"""Noting each analysis of a project's sentence as a worker saves it."""

from collections.abc import Sequence

from detection.analysis import Analysis
from revision.checks import staleness
from revision.checks.setup import Setup
from revision.projects.models import Revision, Sentence
from revision.reports.models import Flag, Outcome

UPDATED = [field.name for field in Outcome._meta.fields if field.name not in ("id", "sentence", "language")]


def record(setup: Setup, results: Sequence[tuple[Sentence, Analysis]]) -> None:
    """Note the verdicts on these sentences, each as it was when analysed.

    Workers may finish a sentence's revisions in any order.
    """
    rows = Sentence.objects.filter(pk__in=[sentence.pk for sentence, _ in results]).order_by("pk")
    sentences = set(rows.select_for_update().values_list("pk", flat=True))
    results = [each for each in results if each[0].pk in sentences]  # one may have been erased meanwhile
    known = {each.sentence_id: each for each in Outcome.objects.filter(sentence__in=sentences, language=setup.target)}
    revised = [sentence.pk for sentence, _ in results if sentence.revision]
    revisions = {(each.sentence_id, each.number): each for each in Revision.objects.filter(sentence__in=revised)}
    method = method_of(setup)
    outcomes = [
        _merged(known.get(each.pk), _outcome(each, analysis, setup, method, revisions.get((each.pk, each.revision))))
        for each, analysis in results
    ]
    for outcome in outcomes:
        outcome.pk = None
    Outcome.objects.bulk_create(
        outcomes, update_conflicts=True, unique_fields=["sentence", "language"], update_fields=UPDATED
    )
    originals = [(sentence, analysis) for sentence, analysis in results if not sentence.revision]
    Flag.objects.filter(sentence__in=[sentence.pk for sentence, _ in originals], language=setup.target).delete()
    Flag.objects.bulk_create(
        Flag(sentence_id=sentence.pk, document_id=sentence.document_id, language=setup.target, text=text)
        for sentence, analysis in originals
        for text in _expressions(analysis)
    )


def method_of(setup: Setup) -> str:
    """Return a digest of how sentences are judged now, without the glossary, which a team adds to as it revises."""
    return staleness.current_digest(setup, leaving_out=("terms", "search"))


def _verdict(analysis: Analysis) -> tuple[float | None, str]:
    return (None, "") if analysis["verdict"] == "unchecked" else (analysis["score"], analysis["verdict"])


def _expressions(analysis: Analysis) -> set[str]:
    underlined = (analysis["text"][each["start"] : each["end"]].strip(" 　。、.,") for each in analysis["flagged"])
    return {text for text in underlined if 0 < len(text) <= Flag.LONGEST}


def _outcome(sentence: Sentence, analysis: Analysis, setup: Setup, method: str, revision: Revision | None) -> Outcome:
    outcome = Outcome(
        sentence_id=sentence.pk,
        document_id=sentence.document_id,
        project_id=sentence.project_id,
        language=setup.target,
        engine=setup.engine,
        measure=setup.measure,
        threshold=setup.threshold,
        method=method,
        revision=sentence.revision,
    )
    outcome.score_after, outcome.verdict_after = _verdict(analysis)
    if revision:
        outcome.person_id, outcome.month = revision.author_id, f"{revision.created_at:%Y-%m}"
    else:
        outcome.score_before, outcome.verdict_before = _verdict(analysis)
    return outcome


def _merged(old: Outcome | None, new: Outcome) -> Outcome:
    """Merge two outcomes of a sentence.

    A new engine or measure must not pass for the work of a reviser, so only like is paired with like.
    """
    if old is None or old.revision == new.revision == 0:
        return new
    earlier, later = (old, new) if old.revision <= new.revision else (new, old)
    if old.method == new.method:
        if earlier.verdict_before:
            later.score_before, later.verdict_before = earlier.score_before, earlier.verdict_before
        return later
    return old if old.revision == new.revision and old.verdict_before else later
