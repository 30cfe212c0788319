from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from revision.engines import catalog


class EngineSerializer(serializers.Serializer):
    name = serializers.CharField()
    targets = serializers.ListField(child=serializers.CharField())
    sends_text_to = serializers.ListField(source="destinations", child=serializers.CharField())


class EngineViewSet(viewsets.ViewSet):
    @extend_schema(responses=EngineSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The engines that can check a message, with the default first."""
        return Response(EngineSerializer(catalog.checking_engines().values(), many=True).data)
