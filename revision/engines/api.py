from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from revision.engines import catalog


class RouteSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()


class EngineSerializer(serializers.Serializer):
    name = serializers.CharField()
    routes = RouteSerializer(many=True)
    sends_text_to = serializers.ListField(source="destinations", child=serializers.CharField())


class EngineViewSet(viewsets.ViewSet):
    @extend_schema(responses=EngineSerializer(many=True))
    def list(self, request: Request) -> Response:
        """List the engines on offer, with the default first."""
        return Response(EngineSerializer(catalog.all_engines().values(), many=True).data)
