"""Reports as plain text, for commands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tabulate import tabulate

from revision.reports import wording
from revision.reports.dashboard.figures import Dashboard, Passing
from revision.reports.study.figures import Comparison, Results
from revision.reports.study.report import graders
from revision.reports.wording import number
from revision.statistics.estimates import Estimate
from translation.formats.cells import visible


def of_study(results: Results) -> Iterator[str]:
    coverage, groups = results.coverage, results.groups
    yield (
        f"{visible(results.name)}\n{graders(results.scale, results.is_scripted)}\n"
        f"{coverage.translations} translations: {coverage.ungraded} ungraded, {coverage.partly_graded} partly graded.\n"
        "Brackets hold 95% intervals."
    )
    yield _table(
        ["Acceptable", *(group.label for group in groups)],
        [[each.pseudonym, *map(_estimate, each.acceptable)] for each in results.subjects]
        + [["All", *(_estimate(group.acceptable) for group in groups)]],
    )
    yield from _comparisons(results.comparisons)
    if everyone := results.with_excluded:
        yield _table(["Excluded", "Reason"], ([each.rater, each.reason] for each in results.exclusions))
        yield _table(
            ["With the excluded raters", *(group.label for group in everyone.groups)],
            [["Acceptable", *(_estimate(group.acceptable) for group in everyone.groups)]],
        )
        yield from _comparisons(everyone.comparisons)
    yield _table(
        ["Grades", *(each.name for group in groups[:1] for each in group.grades)],
        ([group.label, *(each.count if each.share is not None else "" for each in group.grades)] for group in groups),
    )
    yield f"Krippendorff's ordinal alpha: {_estimate(results.agreement, 'decimal')}"
    yield _table(
        ["Seconds a sentence", "Median", "Geometric mean", "Ratio to the first"],
        (
            [each.label, number(each.median_seconds, "tenths"), _estimate(each.seconds, "tenths"),
             _estimate(each.time_ratio, "decimal")]
            for each in results.effort
        ),
    )  # fmt: skip
    yield _table(
        ["Measure", "AUC", "Suggested threshold"],
        (
            [each.label, _estimate(each.prediction.auc, "decimal"), _estimate(each.prediction.threshold, "decimal")]
            for each in results.measures
        ),
    )


def of_dashboard(dashboard: Dashboard) -> Iterator[str]:
    by = dashboard.by.title()
    if dashboard.first_day or dashboard.last_day:
        yield f"From {dashboard.first_day or 'the beginning'} to {dashboard.last_day or 'now'} (UTC)"
    for graded in dashboard.graded:
        yield graded.heading
        yield _table(
            [by, "Sentences", "Before", "After", "Points"],
            (
                [row.label, row.before.n, _estimate(row.before), _estimate(row.after), _estimate(row.change, "points")]
                for row in graded.rows
            ),
        )
    for automatic in dashboard.automatic:
        yield automatic.heading
        yield _table(
            [by, "Revised sentences", "All sentences", "Not comparable", "Now"],
            (
                [row.label, _passing(row.revised), _passing(row.everything), row.unpaired, _now(row.now)]
                for row in automatic.rows
            ),
        )
    if not (dashboard.graded or dashboard.automatic):
        yield "No sentence of a project has been analysed or graded."
    yield _table(["Flagged most", "Sentences"], ([each.text, each.sentences] for each in dashboard.expressions))
    yield _table(["Accepted most", "Times"], ([f"{each.old} → {each.new}", each.times] for each in dashboard.rewrites))
    yield wording.withheld_note(dashboard.withheld)


def _comparisons(comparisons: Sequence[Comparison]) -> Iterator[str]:
    yield _table(
        ["Comparison", "Points", "Adjusted p"],
        (
            [f"{each.second} − {each.first}", _estimate(each.difference, "points"), _p(each.adjusted_p)]
            for each in comparisons
        ),
    )
    yield wording.adjustment_note(comparisons)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[visible(str(cell)) for cell in row] for row in rows]
    return tabulate(cells, list(map(visible, header)), disable_numparse=True) if cells else ""


def _estimate(found: Estimate | None, style: str = "percent") -> str:
    return " ".join(wording.estimate(found, style)).strip() if found else ""


def _p(value: float | None) -> str:
    return "too little data or variation" if value is None else number(value, "p")


def _now(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count)


def _passing(each: Passing | None) -> str:
    if each is None or not each.sentences:
        return ""
    others = (f"{one.verdict} {number(one.before, 'percent')} → {number(one.after, 'percent')}" for one in each.others)
    passed = f"{number(each.before, 'percent')} → {number(each.after, 'percent')} of {each.sentences}"
    return f"{passed} passed ({', '.join(others)})"
