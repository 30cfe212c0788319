from collections.abc import Callable

from django.db import transaction
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.accounts.requests import full_address
from revision.projects import access as projects
from revision.studies import access, enrolment, links, progress, stages
from revision.studies.api import serializers as shapes
from revision.studies.api.serializers import GuestSerializer, StudySerializer
from revision.studies.design import drafts, materials, sample_size
from revision.studies.models import Study
from revision.viewsets import ViewSet


def _step(name: str) -> Callable[..., Response]:
    def take(self: "StudyViewSet", request: Request, pk: int) -> Response:
        stages.STEPS[name](study := self.study)
        return self.described(study)

    take.__name__ = name.replace("-", "_")
    described = extend_schema(request=None, responses=StudySerializer, description=stages.STEPS[name].__doc__)
    return described(action(detail=True, methods=["post"], url_path=name)(take))


class StudyViewSet(ViewSet):
    queryset = Study.objects.none()
    serializer_class = StudySerializer

    @property
    def study(self) -> Study:
        return access.study(self.user, self.kwargs["pk"])

    def described(self, study: Study, code: int = status.HTTP_200_OK) -> Response:
        study.refresh_from_db()
        return Response(self.get_serializer(study).data, code)

    @extend_schema(responses=shapes.StudySummarySerializer(many=True))
    def list(self, request: Request) -> Response:
        return self.listed(access.studies(self.user).defer("frozen"), shapes.StudySummarySerializer)

    @extend_schema(request=shapes.NewStudySerializer, responses={201: StudySerializer})
    def create(self, request: Request) -> Response:
        return self.described(drafts.create(self.user, **self.given(shapes.NewStudySerializer)), 201)

    def retrieve(self, request: Request, pk: int) -> Response:
        return self.described(self.study)

    @extend_schema(request=shapes.StudyDesignSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        """Change the design. After launch, only the name can change."""
        drafts.change(study := self.study, **self.given(shapes.StudyDesignSerializer, partial=True))
        return self.described(study)

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete the study with every answer and grade, for good."""
        drafts.delete(self.study)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=shapes.StudyItemSerializer(many=True))
    @action(detail=True)
    def items(self, request: Request, pk: int) -> Response:
        rows = self.study.items.order_by("is_practice", "number").defer("analysis", "suggestions")
        return self.listed(rows, shapes.StudyItemSerializer)

    @extend_schema(request=shapes.StudySentencesSerializer)
    @action(detail=True, methods=["post"])
    def sentences(self, request: Request, pk: int) -> Response:
        """Replace a revision study's sentences, its practice sentences, or both."""
        study, given = self.study, self.given(shapes.StudySentencesSerializer)
        with transaction.atomic():
            if "sentences" in given:
                materials.set_typed(study, given["sentences"], given.get("size"))
            if "practice" in given:
                materials.set_practice(study, given["practice"])
        return self.described(study)

    @extend_schema(request=shapes.StudyFileSerializer)
    @action(detail=True, methods=["post"], parser_classes=[parsers.MultiPartParser])
    def file(self, request: Request, pk: int) -> Response:
        """Replace the material with a file's: sentences to revise, or a table of systems' outputs."""
        study, given = self.study, self.given(shapes.StudyFileSerializer)
        materials.set_from_file(study, given["file"], given["file"].name, given.get("size"), given["systems"])
        return self.described(study)

    @extend_schema(request=shapes.StudySampleSerializer)
    @action(detail=True, methods=["post"])
    def sample(self, request: Request, pk: int) -> Response:
        """Replace the material with sentences of a project that you own."""
        study, given = self.study, self.given(shapes.StudySampleSerializer)
        materials.take_from_project(
            study, projects.member(self.user, given["project"]), given["language"], given["size"]
        )
        return self.described(study)

    @extend_schema(parameters=[shapes.PlanQuerySerializer], responses=shapes.PlanSerializer)
    @action(detail=True)
    def plan(self, request: Request, pk: int) -> Response:
        """Estimate how many participants the design needs, by simulation."""
        study = self.study
        found = sample_size.plan(study, **self.given(shapes.PlanQuerySerializer, request.query_params))
        return Response(shapes.PlanSerializer(found).data)

    @extend_schema(request=shapes.StudyPreviewSerializer, responses=shapes.StudyPreviewSerializer)
    @action(detail=True, methods=["post"])
    def preview(self, request: Request, pk: int) -> Response:
        """Make a link to a small copy, which no result includes."""
        guest = stages.preview(self.study, self.user, **self.given(shapes.StudyPreviewSerializer))
        return Response({"link": full_address(request, links.personal_path(guest))})

    @extend_schema(request=None, responses={201: StudySerializer})
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, pk: int) -> Response:
        """Make a draft with the same design and material."""
        return self.described(drafts.copy(self.study, self.user), 201)

    @extend_schema(responses={200: resolve_type_hint(progress.Progress)})
    @action(detail=True)
    def progress(self, request: Request, pk: int) -> Response:
        return Response(progress.of(self.study))

    @extend_schema(request=shapes.RecruitSerializer, responses=GuestSerializer(many=True))
    @action(detail=True, methods=["post"], pagination_class=None)
    def find(self, request: Request, pk: int) -> Response:
        """Find whoever joined with this Prolific ID."""
        found = enrolment.find_recruit(self.study, **self.given(shapes.RecruitSerializer))
        return Response(GuestSerializer(found, many=True, context={"request": request}).data)

    launch, unlaunch, start_grading = _step("launch"), _step("unlaunch"), _step("start-grading")
    close, reopen, retry, replace_links = _step("close"), _step("reopen"), _step("retry"), _step("replace-links")
    accept_changes = _step("accept-changes")
