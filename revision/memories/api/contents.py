"""What goes into a memory: units one at a time, and TMX files."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from revision.memories import catalog, stored, units, uploads
from revision.memories.access import Level
from revision.memories.api.memories import MARKUP_HELP, MemoriesViewSet
from revision.memories.models import StoredUnit, Upload
from translation.formats.tmx.segments import plain_text


def _texts(*names: str) -> dict[str, serializers.Field]:
    return {name: serializers.CharField() for name in names}


class UnitSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    variants = inline_serializer("UnitVariant", _texts("language", "text", "markup"), many=True)
    attributes = serializers.DictField(child=serializers.CharField(), help_text="TMX's, such as `tuid`.")
    notes = inline_serializer("UnitNote", _texts("element", "type", "text"), many=True)

    def to_representation(self, row: StoredUnit) -> dict[str, Any]:
        unit = stored.to_unit(row.content)
        return {
            "id": row.pk,
            "variants": [
                {"language": each.language, "text": plain_text(each.segment), "markup": each.segment}
                for each in unit.variants
            ],
            "attributes": unit.attributes,
            "notes": [
                {"element": note.element, "type": note.attributes.get("type", ""), "text": note.text}
                for note in unit.notes
            ],
        }


class UnitTextSerializer(serializers.Serializer):
    language = serializers.CharField(max_length=40)
    text = serializers.CharField(max_length=units.LONGEST_TEXT, trim_whitespace=False)


class UnitChangeSerializer(UnitTextSerializer):
    markup = serializers.BooleanField(default=False, help_text=MARKUP_HELP)


class NewUnitSerializer(serializers.Serializer):
    source = UnitTextSerializer()  # type: ignore[assignment]
    target = UnitTextSerializer()
    markup = serializers.BooleanField(default=False, help_text=MARKUP_HELP)
    origin = serializers.CharField(default="", max_length=200, help_text="Where the translation came from.")


class UnitViewSet(MemoriesViewSet):
    queryset = StoredUnit.objects.none()
    serializer_class = UnitSerializer

    def list(self, request: Request, memory_id: int) -> Response:
        """List the memory's units, the latest changed first."""
        return self.listed(units.LatestFirst(self.viewer.memory(memory_id)))

    @extend_schema(request=NewUnitSerializer)
    def create(self, request: Request, memory_id: int) -> Response:
        """Add a unit. A translation that the memory already has is not added again."""
        memory, given = self.viewer.memory(memory_id, Level.EDIT), self.given(NewUnitSerializer)
        source, target = ((side["language"], side["text"]) for side in (given.pop("source"), given.pop("target")))
        unit_id = units.add_unit(memory, units.make_unit(source, target, author=self.user.username, **given))
        return Response(UnitSerializer(self._row(unit_id)).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, memory_id: int, pk: int) -> Response:
        return Response(UnitSerializer(self._row(pk)).data)

    @extend_schema(request=UnitChangeSerializer)
    def update(self, request: Request, memory_id: int, pk: int) -> Response:
        """Replace the text in one language, or add that language."""
        memory, row = self.viewer.memory(memory_id, Level.EDIT), self._row(pk)
        given = self.given(UnitChangeSerializer)
        text = (given["language"], given["text"])
        units.edit_unit(memory, row.pk, text, markup=given["markup"], author=self.user.username)
        return self.retrieve(request, memory_id, pk)

    def destroy(self, request: Request, memory_id: int, pk: int) -> Response:
        units.delete_unit(self.viewer.memory(memory_id, Level.EDIT), self._row(pk).pk)
        catalog.erase_in_background()
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _row(self, pk: int) -> StoredUnit:
        return get_object_or_404(StoredUnit.objects.of(self.viewer.memory(self.kwargs["memory_id"])), pk=pk)


class ImportConflictSerializer(serializers.Serializer):
    reason = serializers.CharField(help_text="The memory's unit was `edited` or `deleted`, or is `newer`.")
    unit = serializers.IntegerField(allow_null=True)
    texts = serializers.ListField(child=serializers.CharField(), help_text="What the file says.")


class MemoryImportSerializer(serializers.ModelSerializer):
    conflicts = ImportConflictSerializer(many=True, help_text="The first of the units that were skipped.")
    problem = serializers.SerializerMethodField(help_text="Why it has stopped, or is not advancing.")
    languages = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Upload
        fields = [
            "id", "name", "problem", "state", "read", "is_imported", "added", "replaced", "unchanged", "languages",
            "skipped", "conflicts", "is_undone", "created_at",
        ]  # fmt: skip

    @extend_schema_field(inline_serializer("ImportProblem", _texts("code", "message", "detail"), allow_null=True))
    def get_problem(self, upload: Upload) -> dict[str, str] | None:
        return asdict(problem) | {"message": problem.message} if (problem := uploads.problem_of(upload)) else None


class TmxFileSerializer(serializers.Serializer):
    file = serializers.FileField(max_length=200, help_text=f"TMX, of up to {uploads.MAX_UPLOAD_BYTES // 10**6} MB.")
    overwrite = serializers.BooleanField(default=False, help_text="Its units win over newer work in the memory.")
    any_languages = serializers.BooleanField(default=False, help_text="Do not ask if it lacks the memory's languages.")


class ImportViewSet(MemoriesViewSet):
    queryset = Upload.objects.none()
    serializer_class = MemoryImportSerializer
    parser_classes = [MultiPartParser]

    def list(self, request: Request, memory_id: int) -> Response:
        return self.listed(self.viewer.memory(memory_id, Level.MANAGE).uploads.all())

    @extend_schema(request=TmxFileSerializer, responses={202: MemoryImportSerializer})
    def create(self, request: Request, memory_id: int) -> Response:
        """Upload a TMX file.

        A worker imports all of the file or none. It answers 409 while another is being imported.
        """
        memory = self.viewer.memory(memory_id, Level.MANAGE)
        given = self.given(TmxFileSerializer)
        file = given.pop("file")
        upload = uploads.submit(memory, file.file, file.name, **given)
        return Response(MemoryImportSerializer(upload).data, status.HTTP_202_ACCEPTED)

    def retrieve(self, request: Request, memory_id: int, pk: int) -> Response:
        """Get an import. Poll until `state` is `done` or `failed`."""
        return Response(MemoryImportSerializer(self._upload(pk)).data)

    def destroy(self, request: Request, memory_id: int, pk: int) -> Response:
        """Stop it, and forget the file. It answers 409 once the file has been imported."""
        uploads.discard(self._upload(pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, memory_id: int, pk: int) -> Response:
        """Start it again. If its problem is `languages`, this imports the file anyway."""
        uploads.retry(self._upload(pk))
        return self.retrieve(request, memory_id, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, memory_id: int, pk: int) -> Response:
        """Take back the memory's latest import. Units that people have edited since stay."""
        uploads.undo(self._upload(pk))
        return self.retrieve(request, memory_id, pk)

    def _upload(self, pk: int) -> Upload:
        return get_object_or_404(self.viewer.memory(self.kwargs["memory_id"], Level.MANAGE).uploads, pk=pk)
