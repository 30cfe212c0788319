from collections.abc import Iterable
from itertools import groupby

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from revision.accounts.requests import SignedInRequest
from revision.reports import access, files
from revision.reports.dashboard.figures import Breakdown
from revision.reports.dashboard.phrases import LEAST_OF_OTHERS
from revision.reports.dashboard.report import DashboardReport, automatic_chart, graded_chart
from revision.reports.dashboard.selection import Selection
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
    report = _dashboard_report(request)
    figures = report.figures
    context = {
        "by": report.by,
        "breakdowns": Breakdown.choices,
        "chosen": report.selection.project_id,
        "projects": Selection().projects.order_by("name"),
        "dashboard": figures,
        "graded": [(section, mark_safe(graded_chart([section]))) for section in figures.graded],
        "automatic": [(section, mark_safe(automatic_chart([section]))) for section in figures.automatic],
        "least_of_others": LEAST_OF_OTHERS,
        "files": _by_stem(report.files),
    }
    return render(request, "reports/dashboard.html", context)


@require_safe
def dashboard_file(request: SignedInRequest, name: str) -> StreamingHttpResponse:
    report = _dashboard_report(request)
    return files.download(report.files, name, report.prefix)


def _dashboard_report(request: SignedInRequest) -> DashboardReport:
    try:
        return access.dashboard_report(request.user, request.GET)
    except UserError as error:  # no link or form of ours leads here
        raise Http404 from error


def _by_stem(names: Iterable[str]) -> list[list[str]]:
    return [list(group) for _, group in groupby(names, lambda name: name.partition(".")[0])]
