"""A project's stale documents, and analysing them all."""

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.projects.api.base import WithinProject
from revision.projects.documents import renewal
from revision.projects.models import Document
from revision.viewsets import number


class StaleDocumentSerializer(serializers.Serializer):
    id = number()
    name = serializers.CharField()
    waiting = number(help_text="Its sentences that an analysis would renew.")


class StaleDocumentViewSet(WithinProject):
    queryset = Document.objects.none()
    serializer_class = StaleDocumentSerializer

    def list(self, request: Request, project_id: int) -> Response:
        """List the documents with sentences that are stale or not analysed, less those that are being analysed."""
        stale = renewal.stale_documents(self.member)
        return self.listed([{"id": each.pk, "name": each.name, "waiting": count} for each, count in stale.items()])

    @extend_schema(
        request=None, responses=inline_serializer("Renewal", {"started": serializers.ListField(child=number())})
    )
    @action(detail=False, methods=["post"])
    def analyse(self, request: Request, project_id: int) -> Response:
        """Start the analysis of them all, and list their ids."""
        return Response({"started": [document.pk for document in renewal.renew(self.member)]})
