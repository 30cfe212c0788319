"""A project's glossary, and its files."""

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.projects import glossary
from revision.projects.api.base import WithinProject
from revision.projects.models import Right, Term
from translation.formats.glossaries import FORMATS


class TermSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    text = serializers.CharField()
    translations = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By language. In any other, the term is kept as it is."
    )


class GlossaryFileSerializer(serializers.Serializer):
    file = serializers.FileField(max_length=200, allow_empty_file=True, help_text="CSV, TSV, xlsx or TBX.")


class ImportedTermsSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    unused = serializers.ListField(child=serializers.CharField(), help_text="Columns or languages that were left out.")


class TermViewSet(WithinProject):
    queryset = Term.objects.none()
    serializer_class = TermSerializer

    def list(self, request: Request, project_id: int) -> Response:
        (member := self.member).require(Right.WORK)
        return self.listed(member.project.terms.all())

    def create(self, request: Request, project_id: int) -> Response:
        """Add a term. If it is there already, it keeps its translations in the languages that are not given."""
        term = glossary.set_term(self.member, **self.given(TermSerializer))
        return Response(TermSerializer(term).data, status.HTTP_201_CREATED)

    def update(self, request: Request, project_id: int, pk: int) -> Response:
        """Change a term. It loses the translations that are not given."""
        return Response(TermSerializer(glossary.edit_term(self.member, pk, **self.given(TermSerializer))).data)

    def destroy(self, request: Request, project_id: int, pk: int) -> Response:
        glossary.remove_term(self.member, pk)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=GlossaryFileSerializer, responses=ImportedTermsSerializer)
    @action(detail=False, methods=["post"], url_path="import", url_name="import")
    def import_file(self, request: Request, project_id: int) -> Response:
        """Add the terms of a file. Either all of them are added, or none."""
        (member := self.member).require(Right.MANAGE)
        file = self.given(GlossaryFileSerializer)["file"]
        return Response(ImportedTermsSerializer(glossary.import_file(member, file.file, file.name)).data)

    @extend_schema(
        parameters=[OpenApiParameter("as", str, enum=FORMATS)],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    @action(detail=False)
    def export(self, request: Request, project_id: int) -> FileResponse:
        return glossary.download(self.member, request.query_params.get("as", "csv"))
