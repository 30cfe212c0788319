"""From grades to results. Importing this loads SciPy."""

from collections import Counter
from collections.abc import Sequence

from revision.checks.wording import MEASURES
from revision.reports.study.acceptability import subjects
from revision.reports.study.comparisons import comparisons
from revision.reports.study.effort import effort
from revision.reports.study.figures import Coverage, Group, Measure, Results
from revision.reports.study.graded import Graded
from revision.statistics.agreement import ordinal_alpha
from revision.statistics.prediction import Case, prediction
from revision.studies.models import Guest, Study


def results(study: Study, rows: Sequence[Graded], groups: list[Group]) -> Results:
    return Results(
        name=study.name,
        kind=study.kind,
        stage=study.stage,
        is_scripted=study.is_scripted,
        scale=study.scale,
        coverage=_coverage(study, rows),
        groups=groups,
        subjects=subjects(rows, [group.key for group in groups]),
        comparisons=comparisons(rows, groups, study.is_revision),
        agreement=ordinal_alpha(_grades_by_card(rows)),
        effort=effort(study) if study.is_revision else [],
        measures=_measures(study, rows),
    )


def _coverage(study: Study, rows: Sequence[Graded]) -> Coverage:
    participants = Counter(study.participants.values_list("state", flat=True))
    counts = [len(row.verdicts) for row in rows]
    return Coverage(
        translations=len(rows),
        ungraded=counts.count(0),
        partly_graded=sum(0 < count < study.raters_an_item for count in counts),
        raters=len({verdict.rater for row in rows for verdict in row.verdicts}),
        excluded_raters=study.raters.filter(state=Guest.State.EXCLUDED).count(),
        participants=participants[Guest.State.FINISHED],
        dropouts=participants[Guest.State.DROPPED],
        withdrawals=study.withdrawals,
    )


def _grades_by_card(rows: Sequence[Graded]) -> list[list[int]]:
    """List each card's grades. Identical translations were graded once, and count once."""
    cards = {row.card: row.verdicts for row in rows}
    return [[verdict.grade for verdict in verdicts] for verdicts in cards.values()]


def _measures(study: Study, rows: Sequence[Graded]) -> list[Measure]:
    """Test how well each measure predicts the grades.

    A measure never saw the original, so it does not answer for a revision that changed the meaning.
    """
    found, faithful = [], [row for row in rows if row.verdicts and not row.lost_meaning]
    for key, label in MEASURES.items():
        distinct = {(row.card, score): row for row in faithful if (score := row.scores.get(key)) is not None}
        cases = [Case(row.sentence, score, row.grade, row.acceptable) for (_, score), row in distinct.items()]
        in_use = study.threshold if key == study.measure else None
        if cases:
            found.append(Measure(key, str(label), prediction(cases, in_use)))
    return found
