"""Memories: making, searching, exporting and deleting them."""

from functools import cached_property
from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from revision.memories import catalog, searches, units
from revision.memories.access import Level, Viewer
from revision.memories.models import Memory
from revision.memories.printout import as_json
from revision.viewsets import ViewSet, username
from translation.formats.tmx.inline import from_markup
from translation.formats.tmx.segments import from_text, plain_text

MARKUP_HELP = "Texts are XML fragments with inline codes."


class MemorySerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=catalog.LONGEST_NAME)
    owner = username("owner")
    access = serializers.SerializerMethodField(help_text="What you may do: `search`, `edit` or `manage`.")
    created_at = serializers.DateTimeField(read_only=True)

    def get_access(self, memory: Memory) -> str:
        return self.context["viewer"].level(memory).name.lower()


class MemoryDetailSerializer(MemorySerializer):
    units = serializers.SerializerMethodField()
    languages = serializers.SerializerMethodField(help_text="How many units have each.")

    def get_units(self, memory: Memory) -> int:
        return catalog.summarise(memory).units

    def get_languages(self, memory: Memory) -> dict[str, int]:
        return catalog.summarise(memory).languages


def _limit(default: int) -> serializers.IntegerField:
    return serializers.IntegerField(default=default, min_value=1, max_value=searches.MOST_RESULTS)


class ConcordanceSerializer(serializers.Serializer):
    q = serializers.CharField(max_length=searches.LONGEST_QUERY, trim_whitespace=False)
    source = serializers.CharField(max_length=40, help_text="A language.")  # type: ignore[assignment]
    target = serializers.CharField(max_length=40)
    limit = _limit(searches.CONCORDANCES)
    markup = serializers.BooleanField(default=False, help_text=MARKUP_HELP)


class SearchSerializer(ConcordanceSerializer):
    threshold = serializers.IntegerField(default=searches.THRESHOLD, min_value=0, max_value=100)
    limit = _limit(searches.MATCHES)


class DifferenceSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="`kept`, `removed` (only in the match) or `added` (only in the query).")
    text = serializers.CharField()


FOUND = inline_serializer(
    "MemoryMatches",
    {
        "matches": inline_serializer(
            "MemoryMatch",
            {
                **{name: serializers.CharField() for name in ("source", "target", "from", "to")},
                **{name: serializers.IntegerField() for name in ("score", "unit")},
                "differences": DifferenceSerializer(many=True, required=False),
            },
            many=True,
        ),
        "notices": serializers.ListField(child=serializers.CharField()),
    },
)


class MemoriesViewSet(ViewSet):
    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.user)


class MemoryViewSet(MemoriesViewSet):
    queryset = Memory.objects.none()
    serializer_class = MemoryDetailSerializer

    @extend_schema(responses=MemorySerializer(many=True))
    def list(self, request: Request) -> Response:
        """List your own memories, and those of the projects that you work on."""
        return self.listed(self.viewer.memories(), MemorySerializer, viewer=self.viewer)

    def create(self, request: Request) -> Response:
        memory = catalog.create_memory(self.given(MemorySerializer)["name"], self.user)
        return self._described(memory, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, pk: int) -> Response:
        return self._described(self.viewer.memory(pk))

    def update(self, request: Request, pk: int) -> Response:
        memory = self.viewer.memory(pk, Level.MANAGE)
        return self._described(catalog.rename_memory(memory, self.given(MemorySerializer)["name"]))

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete the memory. It can be restored for some days."""
        catalog.delete_memory(self.viewer.memory(pk, Level.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        """Bring back a memory that was deleted."""
        return self._described(catalog.restore_memory(get_object_or_404(self.viewer.deleted(), pk=pk)))

    @extend_schema(parameters=[SearchSerializer], responses=FOUND)
    @action(detail=True)
    def search(self, request: Request, pk: int) -> Response:
        """Find exact and fuzzy matches, best first. Only the same text with the same tags scores 100."""
        memory, given = self.viewer.memory(pk), self.given(SearchSerializer, request.query_params)
        searcher, notices = searches.searcher_with_notices(memory, given["source"], given["target"])
        segment = from_markup(given["q"], []) if given["markup"] else from_text(given["q"])
        matches = searcher.fuzzy(segment, given["threshold"], given["limit"])
        return _found(matches, notices, markup=given["markup"], query=plain_text(segment))

    @extend_schema(parameters=[ConcordanceSerializer], responses=FOUND)
    @action(detail=True)
    def concordance(self, request: Request, pk: int) -> Response:
        """Find the units whose source holds the plain phrase, shortest first.

        The score is the phrase's share of the source.
        """
        memory, given = self.viewer.memory(pk), self.given(ConcordanceSerializer, request.query_params)
        searcher, notices = searches.searcher_with_notices(memory, given["source"], given["target"])
        return _found(searcher.concordance(given["q"], given["limit"]), notices, markup=given["markup"])

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, pk: int) -> StreamingHttpResponse:
        """Download the memory as TMX 1.4b, in UTF-8."""
        return units.download(self.viewer.memory(pk, Level.EDIT))

    def _described(self, memory: Memory, code: int = status.HTTP_200_OK) -> Response:
        return Response(MemoryDetailSerializer(memory, context={"viewer": self.viewer}).data, code)


def _found(matches: list[Any], notices: list[str], **options: Any) -> Response:
    return Response({"matches": [as_json(match, details=True, **options) for match in matches], "notices": notices})
