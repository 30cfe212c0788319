"""Projects, with their members and invitations."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from detection.measures.registry import MEASURES
from revision.accounts.requests import full_address
from revision.projects import access, configuration, members, trash
from revision.projects.api.base import WithinProject
from revision.projects.models import Invitation, Membership, Project, Role
from revision.viewsets import ViewSet, username

DELETED = OpenApiParameter("deleted", bool, description="List those that can still be restored instead.")


def wants_deleted(request: Request) -> bool:
    return request.query_params.get("deleted") in serializers.BooleanField.TRUE_VALUES


class SettingsSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    engines = serializers.DictField(child=serializers.CharField(), help_text="An engine for each target language.")
    measure = serializers.ChoiceField(list(MEASURES), required=False)
    threshold = serializers.FloatField(required=False)
    keeps_text_here = serializers.BooleanField(required=False, help_text="Forbids engines that send text away.")
    shares_phrases = serializers.BooleanField(
        required=False, help_text="Lets the dashboard show its expressions and rewrites to all administrators."
    )
    match_threshold = serializers.IntegerField(
        required=False, min_value=0, max_value=100, help_text="The lowest score of a memory's match that is offered."
    )


class ProjectSerializer(SettingsSerializer):
    id = serializers.IntegerField(read_only=True)
    source = serializers.CharField(max_length=24)  # type: ignore[assignment]
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="Yours.")
    deleted_at = serializers.DateTimeField(read_only=True, allow_null=True)

    def to_representation(self, member: Membership) -> dict[str, Any]:
        project = member.project
        engines = project.engine_names
        more = {"engines": engines, "role": member.role, "keeps_text_here": project.scope.keeps_text_here}
        return super().to_representation(vars(project) | more)


class JoinSerializer(serializers.Serializer):
    link = serializers.CharField(help_text="An invitation's link, or the secret that ends it.")


class ProjectViewSet(ViewSet):
    queryset = Project.objects.none()
    serializer_class = ProjectSerializer

    @extend_schema(parameters=[DELETED])
    def list(self, request: Request) -> Response:
        found = access.memberships(self.user, deleted=wants_deleted(request))
        return self.listed(found.prefetch_related("project__targets"))

    def create(self, request: Request) -> Response:
        member = configuration.create(self.user, **self.given(ProjectSerializer))
        return Response(ProjectSerializer(member).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, pk: int) -> Response:
        return Response(ProjectSerializer(access.member(self.user, pk)).data)

    @extend_schema(request=SettingsSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        """Change the project's settings. Results from other settings become stale."""
        configuration.change(access.member(self.user, pk), **self.given(SettingsSerializer, partial=True))
        return self.retrieve(request, pk)

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete it. It can be restored for seven days, and is then erased."""
        trash.delete_project(access.member(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        trash.restore_project(access.member(self.user, pk, deleted=True))
        return self.retrieve(request, pk)

    @extend_schema(request=JoinSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        secret = self.given(JoinSerializer)["link"].rstrip("/").rpartition("/")[2]
        if (member := members.join(secret, self.user)) is None:
            raise Http404
        return Response(ProjectSerializer(member).data)


class MemberSerializer(serializers.ModelSerializer):
    username = username("user")

    class Meta:
        model = Membership
        fields = ["id", "username", "role", "language"]
        read_only_fields = ["language"]


class MemberViewSet(WithinProject):
    queryset = Membership.objects.none()
    serializer_class = MemberSerializer

    def list(self, request: Request, project_id: int) -> Response:
        return self.listed(self.member.project.members.select_related("user"))

    def update(self, request: Request, project_id: int, pk: int) -> Response:
        return Response(MemberSerializer(members.change_role(self.member, pk, **self.given(MemberSerializer))).data)

    def destroy(self, request: Request, project_id: int, pk: int) -> Response:
        members.remove(self.member, pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InvitationSerializer(serializers.ModelSerializer):
    link = serializers.CharField(read_only=True, allow_null=True, help_text="Given only once, when it is made.")

    class Meta:
        model = Invitation
        fields = ["id", "role", "language", "created_at", "link"]


class InvitationViewSet(WithinProject):
    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer

    def list(self, request: Request, project_id: int) -> Response:
        return self.listed(members.invitations_of(self.member))

    def create(self, request: Request, project_id: int) -> Response:
        """Invite someone. The link works once, for seven days, and can create an account."""
        invitation, path = members.invite(self.member, **self.given(InvitationSerializer))
        link = {"link": full_address(request, path)}
        return Response({**InvitationSerializer(invitation).data, **link}, status.HTTP_201_CREATED)

    def destroy(self, request: Request, project_id: int, pk: int) -> Response:
        members.revoke(self.member, pk)
        return Response(status=status.HTTP_204_NO_CONTENT)
