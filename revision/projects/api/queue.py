"""A project's sentences, worst first, and acting on many at once."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.projects.api.base import WithinProject
from revision.projects.api.sentence_shapes import (
    SentenceSerializer,
    sentence_context,
)
from revision.projects.models import Sentence
from revision.projects.sentences import queues, reviews
from revision.viewsets import number


class FilterSerializer(serializers.Serializer):
    state = serializers.ChoiceField(Sentence.State.values, required=False)
    show = serializers.ChoiceField(list(queues.SHOWN), required=False, help_text="`flagged` is failed or unsure.")
    document = number(required=False)
    assignee = serializers.CharField(required=False, help_text=f"A username, {queues.ME} or {queues.NOBODY}.")
    q = serializers.CharField(required=False, max_length=200, help_text="Text that the sentence holds.")
    within = serializers.CharField(required=False, help_text="Search this language's translations instead.")
    order = serializers.ChoiceField(["document"], required=False, help_text="Worst first if left out.")


class SeenSerializer(serializers.Serializer):
    id = number()
    revision = number()
    digest = serializers.CharField(
        default="", help_text="The sentence's. Without it, one that someone else has corrected is not approved."
    )


class LeftSerializer(serializers.Serializer):
    id = number()
    reason = serializers.CharField(help_text="`changed`, `untranslated` or `outdated`.")


class ChangedSerializer(serializers.Serializer):
    changed = number()
    left = LeftSerializer(many=True)


class BulkSerializer(serializers.Serializer):
    action = serializers.ChoiceField(["approve", "reopen", "assign"])
    sentences = SeenSerializer(many=True)
    assignee = serializers.CharField(default="", allow_blank=True, help_text="A username, or nothing for nobody.")


class QueueViewSet(WithinProject):
    queryset = Sentence.objects.none()
    serializer_class = SentenceSerializer

    @extend_schema(parameters=[FilterSerializer])
    def list(self, request: Request, project_id: int) -> Response:
        member = self.member
        found = queues.sentences(member, queues.Filters(**self.given(FilterSerializer, request.query_params)))
        return self.listed(queues.with_results(found), **sentence_context(member))

    @extend_schema(request=BulkSerializer, responses=ChangedSerializer)
    @action(detail=False, methods=["post"])
    def act(self, request: Request, project_id: int) -> Response:
        """Approve, reopen or assign sentences.

        A sentence that is no longer at the `revision` and `digest` that you give is neither approved nor reopened.
        """
        member, given = self.member, self.given(BulkSerializer)
        seen = {each["id"]: reviews.Seen(each["revision"], each["digest"]) for each in given.pop("sentences")}
        left = [{"id": pk, "reason": reason} for pk, reason in reviews.act(member, seen=seen, **given).items()]
        return Response({"changed": len(seen) - len(left), "left": left})
