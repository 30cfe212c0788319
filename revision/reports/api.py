from dataclasses import asdict, is_dataclass
from types import NoneType, UnionType
from typing import Any, cast, get_args, get_origin, get_type_hints

from django.http import StreamingHttpResponse
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from revision.accounts.models import User
from revision.reports import access, files
from revision.reports.dashboard.figures import Breakdown, Dashboard
from revision.reports.study.figures import Results

DASHBOARD_QUERY = [
    OpenApiParameter("by", enum=Breakdown.values, default=Breakdown.PROJECT.value),
    OpenApiParameter("project", {"type": "integer", "minimum": 0, "format": "int64"}, description="Only this project."),
    OpenApiParameter("from", OpenApiTypes.DATE, description="The first day to count, in UTC."),
    OpenApiParameter("to", OpenApiTypes.DATE, description="The last day to count."),
]
FILES = {(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in files.MEDIA_TYPES.values()} | {
    (200, "application/json"): OpenApiTypes.OBJECT
}


def schema_of(hint: Any) -> dict[str, Any]:
    """Describe a type for OpenAPI. drf-spectacular reads most type hints, but no dataclass."""
    if is_dataclass(hint):
        properties = {name: schema_of(each) for name, each in get_type_hints(hint).items()}
        return {"type": "object", "properties": properties, "required": list(properties)}
    if get_origin(hint) is list:
        return {"type": "array", "items": schema_of(get_args(hint)[0])}
    if get_origin(hint) is dict:
        return {"type": "object", "additionalProperties": schema_of(get_args(hint)[1])}
    if get_origin(hint) is UnionType and NoneType in get_args(hint):
        return schema_of(get_args(hint)[0]) | {"nullable": True}
    return dict(resolve_type_hint(hint))


class _ByName(BaseContentNegotiation):
    """A file's name decides its type, whatever is asked for. Errors are JSON."""

    def select_parser(self, request: Request, parsers: Any) -> None:
        return None

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class StudyResults(APIView):
    @extend_schema(operation_id="studies_results", responses={200: schema_of(Results)})
    def get(self, request: Request, study_id: int) -> Response:
        """Get a study's results. Shares run from 0 to 1, and intervals are 95%. What the data cannot give is null."""
        return Response(asdict(access.study_report(cast(User, request.user), study_id).figures))


class StudyFile(APIView):
    content_negotiation_class = _ByName

    @extend_schema(operation_id="studies_results_file", responses=FILES)
    def get(self, request: Request, study_id: int, name: str) -> StreamingHttpResponse:
        """`observations`, `raters`, `participants` or `attempts` as `.csv`, `.xlsx` or `.jsonl`; `codebook.csv`,
        `design.json`, `results.json`, `acceptability.svg`, `grades.svg` or `all.zip`."""
        report = access.study_report(cast(User, request.user), study_id)
        return files.download(report.files, name, report.prefix)


class DashboardFigures(APIView):
    @extend_schema(operation_id="dashboard", parameters=DASHBOARD_QUERY, responses={200: schema_of(Dashboard)})
    def get(self, request: Request) -> Response:
        """Get acceptability before and after revision, across projects. It is for administrators."""
        return Response(asdict(access.dashboard_report(cast(User, request.user), request.query_params).figures))


class DashboardFile(APIView):
    content_negotiation_class = _ByName

    @extend_schema(operation_id="dashboard_file", parameters=DASHBOARD_QUERY, responses=FILES)
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """Download `graded` or `automatic` as `.csv`, `.xlsx`, `.jsonl` or `.svg`.

        There are also `codebook.csv`, `summary.json` and `all.zip`.
        """
        report = access.dashboard_report(cast(User, request.user), request.query_params)
        return files.download(report.files, name, report.prefix)
