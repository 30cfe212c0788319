"""Documents: adding, analysing, reading and exporting them."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from revision.checks.api import ProblemReport, report
from revision.jobs import lifecycle
from revision.projects import access, trash
from revision.projects.api.base import WithinProject
from revision.projects.api.comments import CommentSerializer
from revision.projects.api.projects import DELETED, wants_deleted
from revision.projects.documents import analysis, exports, uploads, versions
from revision.projects.models import Document, Membership, Right, Sentence
from revision.projects.questions import readers
from revision.projects.sentences.renditions import rendition
from revision.viewsets import ViewSet

LANGUAGE = OpenApiParameter("language", str)
STALE = OpenApiParameter("stale", str, enum=["keep"], description="Export even translations that have been overruled.")


class UploadSerializer(serializers.Serializer):
    """Give one of `file`, `text` and `check`."""

    file = serializers.FileField(required=False, max_length=200, allow_empty_file=True)
    column = serializers.CharField(default="", max_length=200, help_text="A table's column, unless it is `source`.")
    text = serializers.CharField(default="", trim_whitespace=False)
    title = serializers.CharField(default="", max_length=200, help_text="Of the text.")
    check = serializers.UUIDField(required=False, help_text="One of your checks, which is imported with no preview.")


class DocumentSerializer(serializers.ModelSerializer):
    problem = serializers.SerializerMethodField(help_text="Why its job has stopped, or is not advancing.")

    class Meta:
        model = Document
        fields = [
            "id", "project", "name", "is_table", "characters", "stage", "problem", "state", "sentence_count", "cursor",
            "encoding", "quoting", "version", "version_of", "created_at", "deleted_at",
        ]  # fmt: skip

    def get_problem(self, document: Document) -> ProblemReport | None:
        return report(lifecycle.problem_of(document))


class DocumentDetailSerializer(DocumentSerializer):
    preview = serializers.SerializerMethodField(help_text="Its first sentences, until it is accepted.")
    notice = serializers.SerializerMethodField(help_text="What to know before accepting it, if anything.")
    waiting = serializers.SerializerMethodField(help_text="Sentences with no fresh result. Null while a job runs.")
    estimates = serializers.SerializerMethodField(help_text="The characters that those would cost on paid engines.")
    namesake = serializers.SerializerMethodField(help_text="A document with this preview's name. See `versions/`.")
    changes = serializers.SerializerMethodField(help_text="For a new version's preview, its sentences of each kind.")

    class Meta(DocumentSerializer.Meta):
        fields = [*DocumentSerializer.Meta.fields, "preview", "notice", "waiting", "estimates", "namesake", "changes"]

    def get_namesake(self, document: Document) -> int | None:
        return found.pk if (found := versions.namesake(document)) else None

    def get_changes(self, document: Document) -> dict[str, int] | None:
        return versions.counts(self.context["changes"]) if document.version_of else None

    def get_preview(self, document: Document) -> list[str]:
        return self.context["preview"].sentences

    def get_notice(self, document: Document) -> str:
        notices = [self.context["preview"].notice, versions.notice_of(document, self.context["changes"])]
        return " ".join(filter(None, notices))

    def get_waiting(self, document: Document) -> int | None:
        return None if document.is_active else analysis.waiting(document).count()

    def get_estimates(self, document: Document) -> list[analysis.Estimate]:
        return [] if document.is_active else analysis.estimates(document)


class LineSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The sentence's.")
    starts_line = serializers.BooleanField()
    translation = serializers.SerializerMethodField(help_text="Null until there is one.")
    asked = CommentSerializer(many=True, help_text="Your questions about it.")

    def get_translation(self, sentence: Sentence) -> str | None:
        return rendition(sentence, self.context["language"]).text


def described(member: Membership, document: Document, code: int = status.HTTP_200_OK) -> Response:
    member.require(Right.WORK)
    is_preview = document.stage == Document.Stage.PREVIEW
    preview = uploads.preview(member, document) if is_preview else uploads.Preview([], "")
    changes = versions.changes_of(member, document) if document.version_of_id else []
    return Response(DocumentDetailSerializer(document, context={"preview": preview, "changes": changes}).data, code)


class ProjectDocumentViewSet(WithinProject):
    queryset = Document.objects.none()
    serializer_class = DocumentSerializer

    @extend_schema(parameters=[DELETED])
    def list(self, request: Request, project_id: int) -> Response:
        return self.listed(readers.documents(self.member, deleted=wants_deleted(request)))

    @extend_schema(request=UploadSerializer, responses={201: DocumentDetailSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        """Upload a document. It stays a preview, for a day, until it is accepted."""
        member, given = self.member, self.given(UploadSerializer)
        if "check" in given:
            document = uploads.save_check(member, get_object_or_404(self.user.checks, pk=given["check"], scope=None))
        elif file := given.get("file"):
            document = uploads.upload(member, file.file, file.name, given["column"])
        else:
            document = uploads.paste(member, given["text"], given["title"])
        return described(member, document, status.HTTP_201_CREATED)


class DocumentViewSet(ViewSet):
    queryset = Document.objects.none()
    serializer_class = DocumentDetailSerializer

    def retrieve(self, request: Request, pk: int) -> Response:
        """Get a document.

        Poll until `state` is `done` or `failed`. The analysis has come `cursor` sentences of `sentence_count`.
        """
        return described(*access.document(self.user, pk))

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete it. It can be restored for seven days, and is then erased."""
        trash.delete_document(*access.document(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: int) -> Response:
        """Import a preview. Its analysis follows by itself, unless an engine is paid.

        For a new version, the answer is the document that it is a version of.
        """
        member, preview = access.document(self.user, pk)
        return described(member, versions.accept(member, preview))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def analyse(self, request: Request, pk: int) -> Response:
        """Start or resume the analysis of the sentences that have no fresh result."""
        return self._do(analysis.start, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        return self._do(analysis.cancel, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        trash.restore_document(*access.document(self.user, pk, deleted=True))
        return self.retrieve(request, pk)

    @extend_schema(parameters=[LANGUAGE, STALE], responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, pk: int) -> FileResponse:
        """Download the document in its own format.

        With no `language`, a table or TMX has every language, and others the source. The `Stale-Sentences` header
        counts the stale translations in it that nobody has approved. It answers 409 if one of them goes against the
        glossary, or has been withdrawn from its memory.
        """
        language, keep_stale = request.query_params.get("language", ""), request.query_params.get("stale") == "keep"
        return exports.download(*access.document(self.user, pk), language, keep_stale=keep_stale)

    @extend_schema(parameters=[LANGUAGE], responses=LineSerializer(many=True))
    @action(detail=True)
    def read(self, request: Request, pk: int) -> Response:
        """Get the document as a reader sees it, by default in your own language."""
        member, document = access.document(self.user, pk)
        language = readers.language_of(member, request.query_params.get("language", ""))
        return self.listed(readers.sentences(member, document, language), LineSerializer, language=language)

    def _do(self, step: Any, pk: int) -> Response:
        member, document = access.document(self.user, pk)
        step(member, document)
        return described(member, document)
