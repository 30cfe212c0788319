from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.studies import access, enrolment, progress
from revision.studies.api.serializers import ExclusionSerializer, GuestInvitationSerializer, GuestSerializer
from revision.studies.grading import exclusions
from revision.studies.models import Participant, Rater
from revision.studies.participants import slots
from revision.viewsets import ViewSet


class GuestViewSet(ViewSet):
    serializer_class = GuestSerializer
    role: str

    def list(self, request: Request, study_id: int) -> Response:
        return self.listed(progress.guests(access.study(self.user, study_id), self.role), request=request)

    @extend_schema(request=GuestInvitationSerializer, responses={201: GuestSerializer(many=True)})
    @action(detail=False, methods=["post"], pagination_class=None)
    def invite(self, request: Request, study_id: int) -> Response:
        """Make personal links."""
        made = enrolment.invite(access.study(self.user, study_id), self.role, **self.given(GuestInvitationSerializer))
        return Response(self.get_serializer(made, many=True).data, status.HTTP_201_CREATED)

    def destroy(self, request: Request, study_id: int, pk: int) -> Response:
        """Delete their data, as if they had withdrawn."""
        enrolment.withdraw(self._guest(study_id, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _guest(self, study_id: int, pk: int) -> Any:
        return get_object_or_404(progress.guests(access.study(self.user, study_id), self.role), pk=pk)


class ParticipantViewSet(GuestViewSet):
    queryset = Participant.objects.none()
    role = "participant"

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def drop(self, request: Request, study_id: int, pk: int) -> Response:
        """Free their slot."""
        slots.drop(participant := self._guest(study_id, pk))
        return Response(self.get_serializer(participant).data)


class RaterViewSet(GuestViewSet):
    queryset = Rater.objects.none()
    role = "rater"

    @extend_schema(request=ExclusionSerializer)
    @action(detail=True, methods=["post"])
    def exclude(self, request: Request, study_id: int, pk: int) -> Response:
        """Stop counting their grades, for a reason that the results give."""
        exclusions.exclude(rater := self._guest(study_id, pk), **self.given(ExclusionSerializer))
        return Response(self.get_serializer(rater).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def readmit(self, request: Request, study_id: int, pk: int) -> Response:
        """Count a rater again whom you excluded."""
        exclusions.readmit(rater := self._guest(study_id, pk))
        return Response(self.get_serializer(rater).data)
