"""A document's layout for its readers, its public link, and what that link opens."""

from typing import Any
from uuid import UUID

from django.http import FileResponse, Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.projects import access, public_links
from revision.projects.models import Document, PublicLink
from revision.projects.questions import layout, readers
from revision.viewsets import ViewSet, number
from translation.formats.documents.paragraphs.outline import Run

KEY_HEADER = "X-Link-Key"
KEY = OpenApiParameter(KEY_HEADER, str, "header", description="What follows the # in the link's address.")
READING = [OpenApiParameter("language", str), OpenApiParameter("page", int)]


class RunSerializer(serializers.Serializer):
    text = serializers.CharField()
    link = serializers.CharField(help_text="Empty unless it leads to the web, to mail or to a telephone.")
    emphasis = serializers.SerializerMethodField(help_text="By HTML's names, such as `b` and `code`.")
    sentence = serializers.IntegerField(allow_null=True, help_text="Its id. Null for what lies between sentences.")

    def get_emphasis(self, run: Run) -> list[str]:
        return sorted(run.emphasis)


class CellSerializer(serializers.Serializer):
    table = serializers.IntegerField()
    row = serializers.IntegerField()
    column = serializers.IntegerField()
    is_header = serializers.BooleanField()
    width = serializers.IntegerField()


class BlockSerializer(serializers.Serializer):
    kind = serializers.CharField(source="role.kind", help_text="Such as `paragraph`, `heading`, `bullet` or `number`.")
    level = serializers.IntegerField(source="role.level", help_text="Of a heading or an item, from 1.")
    number = serializers.IntegerField(source="role.number", allow_null=True, help_text="Of an item in a numbered list.")
    cell = CellSerializer(source="role.cell", allow_null=True)
    runs = RunSerializer(many=True)


class LayoutSerializer(serializers.Serializer):
    language = serializers.CharField()
    languages = serializers.ListField(child=serializers.CharField())
    page = serializers.IntegerField()
    pages = serializers.IntegerField()
    blocks = BlockSerializer(many=True)


class PublicLinkSerializer(serializers.Serializer):
    address = serializers.CharField(allow_null=True, help_text="Null unless the document is published.")


class PublicQuestionSerializer(serializers.Serializer):
    sentence_id = number()
    language = serializers.CharField()
    words = serializers.CharField()
    start = number(default=0, help_text="Where they start, if they occur more than once.")
    text = serializers.CharField(default="", allow_blank=True, max_length=public_links.MAX_NOTE, help_text="A note.")


def _laid_out(request: Request, document: Document, language: str, *, is_public: bool) -> Response:
    page, blocks, _ = layout.read(document, language, request.query_params.get("page"), is_public=is_public)
    pages = {"page": page.number, "pages": page.paginator.num_pages, "blocks": blocks}
    return Response(LayoutSerializer({"language": language, "languages": document.project.languages, **pages}).data)


class ReadersViewSet(ViewSet):
    queryset = Document.objects.none()
    serializer_class = PublicLinkSerializer

    @extend_schema(parameters=READING, responses=LayoutSerializer)
    @action(detail=True)
    def layout(self, request: Request, pk: int) -> Response:
        """Get a page of the translation with its headings, lists, tables and links."""
        member, document = access.document(self.user, pk)
        language = readers.language_of(member, request.query_params.get("language", ""))
        return _laid_out(request, document, language, is_public=False)

    @action(detail=True)
    def link(self, request: Request, pk: int) -> Response:
        link = public_links.link_of(*access.document(self.user, pk))
        return Response({"address": link and public_links.address(request, link)})

    @extend_schema(request=None)
    @link.mapping.post
    def publish(self, request: Request, pk: int) -> Response:
        """Let anyone who has the link read the translation, and ask about it."""
        public_links.publish(*access.document(self.user, pk))
        return self.link(request, pk)

    @link.mapping.delete
    def revoke(self, request: Request, pk: int) -> Response:
        public_links.revoke(*access.document(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        parameters=[OpenApiParameter("as", str, enum=public_links.QR_KINDS)],
        responses={(200, kind): OpenApiTypes.BINARY for kind in ("image/png", "image/svg+xml")},
    )
    @action(detail=True, url_path="link/qr")
    def qr(self, request: Request, pk: int) -> FileResponse:
        link = public_links.link_of(*access.document(self.user, pk))
        return public_links.qr_code(request, link, request.query_params.get("as", "png"))


class PublicViewSet(ViewSet):
    queryset = PublicLink.objects.none()
    authentication_classes = []
    permission_classes = [permissions.AllowAny]

    @extend_schema(parameters=[KEY, *READING], responses=LayoutSerializer)
    def retrieve(self, request: Request, link_id: UUID) -> Response:
        """Get a page of a published translation. It needs the link's key, and no account."""
        link = self._link(link_id)
        language = public_links.language_of(link, request.query_params.get("language", ""))
        return _laid_out(request, link.document, language, is_public=True)

    @extend_schema(parameters=[KEY], request=PublicQuestionSerializer, responses={204: None})
    def ask(self, request: Request, link_id: UUID) -> Response:
        """Ask the writer about some words. Too many questions in an hour get 429."""
        link, visitor = self._link(link_id), f"address {request.META.get('REMOTE_ADDR')}"
        public_links.ask(link, visitor, **self.given(PublicQuestionSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def handle_exception(self, error: Any) -> Response:
        is_limited = isinstance(error, public_links.TooManyError)
        return super().handle_exception(exceptions.Throttled(detail=str(error)) if is_limited else error)

    def _link(self, link_id: UUID) -> PublicLink:
        if (link := public_links.find(link_id, self.request.headers.get(KEY_HEADER, ""))) is None:
            raise Http404
        return link
