"""Checks over REST: submit, then poll."""

from typing import Any, TypedDict, cast

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from detection.analysis import Analysis, Stretch
from revision.accounts.models import User
from revision.projects import checks, presentation
from revision.projects.models import Check
from translation.errors import UserError


class ProblemReport(TypedDict):
    code: str
    message: str
    detail: str


class SentenceReport(TypedDict):
    text: str
    pieces: list[Stretch]
    done: bool
    analysis: Analysis | None


class SubmissionSerializer(serializers.Serializer):
    text = serializers.CharField(trim_whitespace=False, allow_blank=True)
    engine = serializers.CharField(required=False, help_text="The default engine if left out.")
    target = serializers.CharField(required=False, help_text="The engine's first target language if left out.")
    threshold = serializers.FloatField(required=False, help_text="From 0 to 1; 0.5 if left out.")
    terms = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Never translated. Your saved terms if left out."
    )


class CheckSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField(view_name="api-check-detail")
    problem = serializers.SerializerMethodField(help_text="Why the check has stopped, or is not advancing.")
    translation = serializers.SerializerMethodField(help_text="The whole message in its layout, once it is done.")
    sentences = serializers.SerializerMethodField()

    class Meta:
        model = Check
        # `problem` comes before `state`, since finding that a worker has died changes the state.
        fields = [
            "id", "url", "problem", "state", "text", "engine", "target", "threshold", "translation", "sentences",
        ]  # fmt: skip
        read_only_fields = fields

    def get_problem(self, check: Check) -> ProblemReport | None:
        problem = checks.problem_of(check)
        return problem and ProblemReport(code=problem.code, message=problem.message, detail=problem.detail)

    def get_translation(self, check: Check) -> str | None:
        if check.state != Check.State.DONE:
            return None
        return presentation.translated_message(check, presentation.shown(check))

    def get_sentences(self, check: Check) -> list[SentenceReport]:
        with_tables = self.context["request"].query_params.get("tables") in ("true", "1")
        return [
            SentenceReport(
                text=row.text,
                pieces=[Stretch(start=start, end=end) for start, end in row.pieces],
                done=row.is_done,
                analysis=row.analysis | {"table": row.table} if with_tables and row.table else row.analysis,
            )
            for row in (check.sentences.all() if with_tables else check.sentences.defer("table"))
        ]


class CheckViewSet(mixins.DestroyModelMixin, viewsets.GenericViewSet):
    queryset = Check.objects.all()
    serializer_class = CheckSerializer

    def get_queryset(self) -> Any:
        return super().get_queryset().filter(owner_id=self.request.user.pk)

    @extend_schema(request=SubmissionSerializer, responses={202: CheckSerializer})
    def create(self, request: Request) -> Response:
        """Submit a message. Poll the check's `url` until its `state` is `done` or `failed`."""
        submission = SubmissionSerializer(data=request.data)
        submission.is_valid(raise_exception=True)
        try:
            check = checks.submit(cast(User, request.user), **submission.validated_data)
        except UserError as error:
            raise serializers.ValidationError({"detail": str(error)}) from error
        check.refresh_from_db()
        location = reverse("api-check-detail", [check.pk], request=request)
        return Response(self.get_serializer(check).data, status.HTTP_202_ACCEPTED, headers={"Location": location})

    @extend_schema(parameters=[OpenApiParameter("tables", bool, description="Add each sentence's subtrees and tree.")])
    def retrieve(self, request: Request, pk: str) -> Response:
        """A sentence gets its verdict first, and its underlines when it is `done`."""
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None, responses={202: CheckSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Go on with a check that failed, from the sentences that are done."""
        checks.retry(check := self.get_object())
        return Response(self.get_serializer(check).data, status.HTTP_202_ACCEPTED)
