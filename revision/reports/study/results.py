"""From grades to results. Importing this loads SciPy."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from revision.checks.wording import MEASURES
from revision.reports.study.acceptability import groups, subjects
from revision.reports.study.comparisons import comparisons
from revision.reports.study.effort import effort
from revision.reports.study.figures import Acceptability, Coverage, Exclusion, Measure, Results
from revision.reports.study.graded import Graded, load
from revision.statistics.agreement import ordinal_alpha
from revision.statistics.prediction import Case, prediction
from revision.studies.models import Guest, Rater, Study


def results(study: Study) -> Results:
    rows, exclusions = load(study), _exclusions(study)
    counted = _acceptability(study, rows)
    return Results(
        name=study.name,
        kind=study.kind,
        stage=study.stage,
        is_scripted=study.is_scripted,
        scale=study.scale,
        coverage=_coverage(study, rows),
        groups=counted.groups,
        subjects=subjects(rows, [group.key for group in counted.groups]),
        comparisons=counted.comparisons,
        agreement=ordinal_alpha(_grades_by_card(rows)),
        effort=effort(study) if study.is_revision else [],
        measures=_measures(study, rows),
        exclusions=exclusions,
        with_excluded=_acceptability(study, load(study, with_excluded=True)) if exclusions else None,
    )


def _acceptability(study: Study, rows: Sequence[Graded]) -> Acceptability:
    found = groups(study, rows)
    return Acceptability(found, comparisons(rows, found, study.is_revision))


def _exclusions(study: Study) -> list[Exclusion]:
    def of(rater: Rater) -> Exclusion:
        checks = {"failed": rater.checks_failed, "count": rater.checks_failed + rater.checks_passed}
        reason = rater.exclusion_reason or _("Failed %(failed)s of %(count)s attention checks.") % checks
        return Exclusion(rater.pseudonym, reason, is_by_checks=not rater.exclusion_reason)

    return list(map(of, study.raters.filter(state=Guest.State.EXCLUDED)))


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
