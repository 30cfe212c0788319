"""The memories that a project uses, and what they offer for a sentence."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.checks.api import ProblemReport, report
from revision.jobs import lifecycle
from revision.memories import units
from revision.memories.api.memories import DifferenceSerializer
from revision.projects.api.base import WithinProject
from revision.projects.memories import attachments
from revision.projects.memories.matches import Offer
from revision.projects.models import Attachment, Right
from revision.viewsets import number
from translation.formats.tmx.segments import plain_text
from translation.text.changes import changes


class AttachmentSerializer(serializers.ModelSerializer):
    memory = number(source="memory_id")
    name = serializers.CharField(source="memory.name", read_only=True)
    # Defaults here, since a form would otherwise read a missing field as false.
    stands_in = serializers.BooleanField(default=True, help_text="An exact match takes the place of the engine.")
    is_written = serializers.BooleanField(default=False, help_text="It alone receives what is corrected or approved.")
    problem = serializers.SerializerMethodField(help_text="Why the search for exact matches is not advancing.")

    class Meta:
        model = Attachment
        fields = ["memory", "name", "stands_in", "is_written", "problem", "state"]
        read_only_fields = ["state"]

    def get_problem(self, attachment: Attachment) -> ProblemReport | None:
        return report(lifecycle.problem_of(attachment))


class OfferSerializer(serializers.Serializer):
    memory = serializers.IntegerField(source="memory.pk")
    unit = serializers.IntegerField(source="match.unit_id")
    score = serializers.IntegerField(source="match.score")
    original = serializers.SerializerMethodField(help_text="The match's source.")
    differences = serializers.SerializerMethodField()
    text = serializers.CharField(help_text="Its translation, with this sentence's chips. Reuse it as a correction.")
    has_tags = serializers.BooleanField(help_text="False if it lacks some of this sentence's tags.")
    origin = serializers.SerializerMethodField(help_text="Such as `corrected` or `approved`.")

    def get_original(self, offer: Offer) -> str:
        return plain_text(offer.match.source.segment)

    @extend_schema_field(DifferenceSerializer(many=True))
    def get_differences(self, offer: Offer) -> list[dict[str, str]]:
        return [run._asdict() for run in changes(self.get_original(offer), self.context["sentence"].text)]

    def get_origin(self, offer: Offer) -> str:
        return units.prop_of(offer.match.unit, units.ORIGIN)


class AttachmentViewSet(WithinProject):
    queryset = Attachment.objects.none()
    serializer_class = AttachmentSerializer
    lookup_url_kwarg = "memory_id"

    def list(self, request: Request, project_id: int) -> Response:
        (member := self.member).require(Right.WORK)
        return self.listed(attachments.of(member.project))

    def create(self, request: Request, project_id: int) -> Response:
        """Attach a memory that you manage, or change how an attached one is used."""
        attachment = attachments.attach(self.member, **self.given(AttachmentSerializer))
        return Response(AttachmentSerializer(attachment).data, status.HTTP_201_CREATED)

    def destroy(self, request: Request, project_id: int, memory_id: int) -> Response:
        attachments.detach(self.member, memory_id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, project_id: int, memory_id: int) -> Response:
        """Look again for exact matches of the project's sentences, as after an import."""
        return Response(AttachmentSerializer(attachments.apply(self.member, memory_id)).data)
