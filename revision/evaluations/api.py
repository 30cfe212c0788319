"""Evaluations over REST: upload, then poll."""

from typing import Any

from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from revision.checks.api import ProblemReport, report
from revision.evaluations import submissions
from revision.evaluations.models import LONGEST_NAME, ErrorType, ScoredSegment, Scoring
from revision.jobs import lifecycle
from revision.viewsets import ViewSet, number
from translation.metrics.material import LANGUAGE_TAG
from translation.metrics.results import Evaluation


class EvaluationFilesSerializer(serializers.Serializer):
    table = serializers.FileField(max_length=LONGEST_NAME, help_text="CSV, TSV or xlsx, with `source` and `reference`.")
    language = serializers.RegexField(
        LANGUAGE_TAG, max_length=40, error_messages=submissions.NOT_A_TAG, help_text="Of the references."
    )
    columns = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_NAME),
        required=False,
        max_length=submissions.MOST_SYSTEMS,
        help_text="Columns of translations. With none and no `outputs`: `translation`, or else every system's.",
    )
    outputs = serializers.ListField(
        child=serializers.FileField(max_length=LONGEST_NAME),
        required=False,
        max_length=submissions.MOST_SYSTEMS,
        help_text="A file for each further system, with a line for each row.",
    )
    cased_ter = serializers.BooleanField(required=False, help_text="Count case in TER, as Du et al. did.")
    name = serializers.CharField(max_length=LONGEST_NAME, required=False, allow_blank=True)


class EvaluationSummarySerializer(serializers.ModelSerializer):
    problem = serializers.SerializerMethodField(help_text="Why it has stopped, or is not advancing.")
    systems = serializers.ListField(child=serializers.CharField(), help_text="The first is the baseline.")

    class Meta:
        model = Scoring
        fields = ["id", "name", "problem", "state", "language", "systems", "size", "scored", "created_at"]
        read_only_fields = fields

    def get_problem(self, scoring: Scoring) -> ProblemReport | None:
        return report(lifecycle.problem_of(scoring))


class EvaluationSerializer(EvaluationSummarySerializer):
    result = serializers.SerializerMethodField(
        help_text="As `evaluate --json` prints it, for the systems scored so far."
    )

    class Meta(EvaluationSummarySerializer.Meta):
        fields = [*EvaluationSummarySerializer.Meta.fields, "result"]

    def get_result(self, scoring: Scoring) -> Evaluation | None:
        return scoring.evaluation


class FaultQuerySerializer(serializers.Serializer):
    system = number(help_text="Its place in `systems`, from 0.")
    error = serializers.ChoiceField(ErrorType.values)


class ScoredSegmentSerializer(serializers.ModelSerializer):
    translations = serializers.ListField(child=serializers.CharField(), help_text="In the order of `systems`.")

    class Meta:
        model = ScoredSegment
        fields = ["number", "source", "reference", "translations"]


class DownloadQuerySerializer(serializers.Serializer):
    kind = serializers.ChoiceField(submissions.FORMATS, default=submissions.FORMATS[0])


class EvaluationViewSet(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ViewSet):
    queryset = Scoring.objects.none()
    serializer_class = EvaluationSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> Any:
        return self.queryset if getattr(self, "swagger_fake_view", False) else submissions.owned_by(self.user)

    @extend_schema(responses=EvaluationSummarySerializer(many=True))
    def list(self, request: Request) -> Response:
        """List your own evaluations, newest first."""
        return self.listed(self.get_queryset().defer("findings"), EvaluationSummarySerializer)

    @extend_schema(request=EvaluationFilesSerializer, responses={202: EvaluationSerializer})
    def create(self, request: Request) -> Response:
        """Upload a test set, which a worker scores. Poll until its `state` is `done` or `failed`."""
        scoring = submissions.submit(self.user, **self.given(EvaluationFilesSerializer))
        return Response(self.get_serializer(scoring).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None, responses={202: EvaluationSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: int) -> Response:
        """Go on with one that failed, from the systems that are done."""
        lifecycle.resume(scoring := self.get_object())
        return Response(self.get_serializer(scoring).data, status.HTTP_202_ACCEPTED)

    @extend_schema(parameters=[FaultQuerySerializer], responses=ScoredSegmentSerializer(many=True))
    @action(detail=True)
    def errors(self, request: Request, pk: int) -> Response:
        """List the segments in which a system has one type of markup error.

        It answers 409 until that system is scored.
        """
        found = submissions.segments_with(self.get_object(), **self.given(FaultQuerySerializer, request.query_params))
        return self.listed(found, ScoredSegmentSerializer)

    @extend_schema(
        parameters=[DownloadQuerySerializer], responses={(200, "application/octet-stream"): OpenApiTypes.BINARY}
    )
    @action(detail=True)
    def download(self, request: Request, pk: int) -> HttpResponseBase:
        """Download the scores. It answers 409 until every system is scored."""
        return submissions.download(self.get_object(), **self.given(DownloadQuerySerializer, request.query_params))
