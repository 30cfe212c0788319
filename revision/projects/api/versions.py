"""A document's versions, and what a new one changes."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.projects import access
from revision.projects.api.documents import DocumentDetailSerializer, described
from revision.projects.api.sentence_shapes import CorrectionSerializer
from revision.projects.documents import matching, versions
from revision.projects.models import Document, Right
from revision.viewsets import ViewSet, number, username


class NewVersionSerializer(serializers.Serializer):
    """Give one of `file`, `text` and `preview`."""

    file = serializers.FileField(required=False, max_length=200, allow_empty_file=True)
    column = serializers.CharField(default="", max_length=200, help_text="A table's column, if it is another now.")
    text = serializers.CharField(default="", trim_whitespace=False)
    preview = number(required=False, help_text="An upload that has not been accepted yet.")


class VersionSerializer(serializers.ModelSerializer):
    replaced_at = serializers.DateTimeField(source="created_at")
    replaced_by = username("uploader")

    class Meta:
        model = Document
        fields = ["version", "name", "sentence_count", "replaced_at", "replaced_by"]


class VersionChangeSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(matching.KINDS)}.")
    position = serializers.IntegerField(source="found.position", default=None, allow_null=True)
    text = serializers.CharField(source="found.text", default=None, allow_null=True, help_text="As the file has it.")
    sentence = serializers.IntegerField(
        source="known.id", default=None, allow_null=True, help_text="The one that is kept, replaced or gone."
    )
    earlier = serializers.CharField(source="known.text", default=None, allow_null=True, help_text="That one's text.")


class EarlierSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="With any chips.")
    corrections = CorrectionSerializer(many=True)


class VersionViewSet(ViewSet):
    queryset = Document.objects.none()
    serializer_class = VersionSerializer
    lookup_url_kwarg = "number"

    def list(self, request: Request, document_id: int) -> Response:
        """List the document's earlier versions, the latest first."""
        return self.listed(versions.earlier_versions(*access.document(self.user, document_id)))

    @extend_schema(request=NewVersionSerializer, responses={201: DocumentDetailSerializer})
    def create(self, request: Request, document_id: int) -> Response:
        """Upload a new version. The answer is its preview, which has an id of its own until it is accepted."""
        member, document = access.document(self.user, document_id)
        given = self.given(NewVersionSerializer)
        if "preview" in given:
            preview = versions.propose(member, document, access.document(self.user, given["preview"])[1])
        elif file := given.get("file"):
            preview = versions.upload(member, document, file.file, file.name, given["column"])
        else:
            preview = versions.paste(member, document, given["text"])
        return described(member, preview, status.HTTP_201_CREATED)

    @extend_schema(request=None, responses=DocumentDetailSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, document_id: int, number: int) -> Response:
        """Bring an earlier version back, as a new one. Poll the document, as after `accept`."""
        member, document = access.document(self.user, document_id)
        versions.restore(member, document, number)
        return described(member, document)


class DifferenceViewSet(ViewSet):
    queryset = Document.objects.none()
    serializer_class = VersionChangeSerializer

    def list(self, request: Request, document_id: int) -> Response:
        """List what becomes of each sentence if this preview of a new version is accepted."""
        return self.listed(versions.changes_of(*access.document(self.user, document_id)))


class ChangedSentenceViewSet(ViewSet):
    queryset = Document.objects.none()
    serializer_class = EarlierSerializer

    @action(detail=True)
    def earlier(self, request: Request, pk: int) -> Response:
        """Get what a sentence was before a new version changed it. It is 404 for any other sentence."""
        member, sentence = access.sentence(self.user, pk)
        member.require(Right.WORK)
        if (earlier := versions.earlier_of(sentence)) is None:
            raise Http404
        return Response(EarlierSerializer(earlier).data)
