from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from revision.accounts.requests import SignedInRequest
from revision.reports import access, files, wording
from revision.reports.dashboard.acceptability import project_labels
from revision.reports.dashboard.figures import Breakdown
from revision.reports.dashboard.report import automatic_chart, graded_chart
from revision.statistics.estimates import LEVEL
from translation.errors import UserError


@require_safe
def study(request: SignedInRequest, study_id: int) -> HttpResponse:
    report = access.study_report(request.user, study_id)
    everyone = report.figures.with_excluded
    context = {
        "study": report.study,
        "both_ways": list(zip(report.figures.groups, everyone.groups, strict=True)) if everyone else [],
        "results": report.figures,
        "level": LEVEL,
        "has_markup": any(group.markup_errors for group in report.figures.groups),
        "acceptability_chart": mark_safe(report.acceptability_chart()),
        "grades_chart": mark_safe(report.grades_chart()),
        "files": _by_stem(report.files),
    }
    return render(request, "reports/study.html", context)


@require_safe
def study_file(request: SignedInRequest, study_id: int, name: str) -> StreamingHttpResponse:
    report = access.study_report(request.user, study_id)
    return files.download(report.files, name, report.prefix)


@require_safe
def dashboard(request: SignedInRequest) -> HttpResponse:
    context: dict[str, Any] = {"breakdowns": Breakdown.choices, "projects": project_labels()}
    try:
        report = access.dashboard_report(request.user, request.GET)
    except UserError as error:
        return render(request, "reports/dashboard.html", context | {"error": str(error)}, status=400)
    figures = report.figures
    context |= {
        "by": report.by,
        "dashboard": figures,
        "graded": [(section, mark_safe(graded_chart([section]))) for section in figures.graded],
        "automatic": [(section, mark_safe(automatic_chart([section]))) for section in figures.automatic],
        "withheld": wording.withheld_note(figures.withheld),
        "files": _by_stem(report.files),
    }
    return render(request, "reports/dashboard.html", context)


@require_safe
def dashboard_file(request: SignedInRequest, name: str) -> StreamingHttpResponse:
    try:
        report = access.dashboard_report(request.user, request.GET)
    except UserError as error:  # no link or form of ours leads here
        raise Http404 from error
    return files.download(report.files, name, report.prefix)


def _by_stem(names: Iterable[str]) -> list[list[str]]:
    return [list(group) for _, group in groupby(names, lambda name: name.partition(".")[0])]
