"""Noting each analysis of a project's sentence as a worker saves it."""

from collections.abc import Mapping, Sequence

from detection.analysis import Analysis
from revision.checks import staleness
from revision.checks.setup import Setup
from revision.jobs import lifecycle
from revision.projects.models import Revision, Sentence
from revision.reports.models import Baseline, Flag, Outcome

UPDATED = [field.name for field in Outcome._meta.fields if field.name not in ("id", "sentence", "language")]


def record(setup: Setup, results: Sequence[tuple[Sentence, Analysis]]) -> None:
    """Note the verdicts on these sentences, each as it was when analysed.

    Workers may finish a sentence's revisions in any order.
    """
    rows = Sentence.objects.filter(pk__in=[sentence.pk for sentence, _ in results]).order_by("pk")
    sentences = set(rows.select_for_update().values_list("pk", flat=True))
    results = [each for each in results if each[0].pk in sentences]  # one may have been erased meanwhile
    known = {each.sentence_id: each for each in Outcome.objects.filter(sentence__in=sentences, language=setup.target)}
    history = Revision.objects.filter(sentence__in=sentences).only("sentence", "number", "author", "created_at")
    revisions, method, outcomes = {(each.sentence_id, each.number): each for each in history}, method_of(setup), []
    for sentence, analysis in results:
        outcome = known.get(sentence.pk) or Outcome(
            sentence_id=sentence.pk, project_id=sentence.project_id, language=setup.target, revision=0
        )
        if sentence.revision >= outcome.revision:
            _note_latest(outcome, revisions[sentence.pk, sentence.revision], analysis, setup, method)
        if not sentence.revision:
            vars(outcome).update(as_before(analysis, setup, method))
        outcome.pk = None
        outcomes.append(outcome)
    Outcome.objects.bulk_create(
        outcomes, update_conflicts=True, unique_fields=["sentence", "language"], update_fields=UPDATED
    )
    note_flags(setup.target, {sentence.pk: analysis for sentence, analysis in results if not sentence.revision})
    if any(each.method_before != method for each in outcomes):
        lifecycle.start(Baseline.objects.get_or_create(project_id=outcomes[0].project_id)[0])


def as_before(analysis: Analysis, setup: Setup, method: str) -> dict[str, object]:
    """Return the fields of an outcome that the analysis of an original fills."""
    score, verdict = _verdict(analysis)
    return {"score_before": score, "verdict_before": verdict, "method_before": method, "engine_before": setup.engine}


def note_flags(language: str, originals: Mapping[int, Analysis]) -> None:
    """Note what was underlined in these originals, which are given by the ids of their sentences."""
    Flag.objects.filter(sentence__in=originals, language=language).delete()
    Flag.objects.bulk_create(
        Flag(sentence_id=sentence, language=language, text=text)
        for sentence, analysis in originals.items()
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


def _note_latest(outcome: Outcome, revision: Revision, analysis: Analysis, setup: Setup, method: str) -> None:
    outcome.engine, outcome.measure, outcome.threshold = setup.engine, setup.measure, setup.threshold
    outcome.method, outcome.revision, outcome.day = method, revision.number, revision.created_at.date()
    outcome.person_id = revision.author_id if revision.number else None
    outcome.score_after, outcome.verdict_after = _verdict(analysis)
