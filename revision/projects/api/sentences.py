"""The work on one sentence."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.checks import wording
from revision.checks.api import CheckSerializer
from revision.projects import access
from revision.projects.api.comments import CommentSerializer
from revision.projects.api.memories import OfferSerializer
from revision.projects.api.sentence_shapes import (
    CorrectionSerializer,
    ReviewSerializer,
    SentenceSerializer,
    StepSerializer,
    sentence_context,
)
from revision.projects.memories import matches
from revision.projects.models import Membership, Right, Sentence
from revision.projects.questions import comments
from revision.projects.sentences import edits, history
from revision.viewsets import ViewSet, number


class BasedSerializer(serializers.Serializer):
    base = number(help_text="The sentence's `revision` as you saw it.")


class ReviseSerializer(BasedSerializer):
    text = serializers.CharField(help_text="With the sentence's chips, unless it is a `suggestion`, which keeps them.")
    suggestion = serializers.ChoiceField(list(wording.ORIGINS), required=False, help_text="The origin of one you took.")


class RestoreSerializer(BasedSerializer):
    number = number()


class CorrectSerializer(BasedSerializer):
    language = serializers.CharField()
    text = serializers.CharField(allow_blank=True, help_text="Empty gives the language back to the engine.")
    replaces = number(default=None, allow_null=True, help_text="The translation's `correction` as you saw it.")


class NoteSerializer(serializers.Serializer):
    words = serializers.CharField(default="", help_text="The part that it is about.")
    start = number(default=0, help_text="Where those words are, if they occur more than once.")
    text = serializers.CharField(default="", max_length=comments.MAX_NOTE)


class NewCommentSerializer(BasedSerializer, NoteSerializer):
    pass


class AskSerializer(NoteSerializer):
    language = serializers.CharField()


class LanguageSerializer(serializers.Serializer):
    language = serializers.CharField()


class WordingSerializer(serializers.Serializer):
    text = serializers.CharField()
    language = serializers.CharField()


class SentenceViewSet(ViewSet):
    """A change answers 409 if someone else changed the same thing first. Get the sentence again, and choose."""

    queryset = Sentence.objects.none()
    serializer_class = SentenceSerializer

    def retrieve(self, request: Request, pk: int) -> Response:
        member, sentence = self._visible(pk)
        return Response(SentenceSerializer(sentence, context=sentence_context(member)).data)

    @extend_schema(responses=StepSerializer(many=True))
    @action(detail=True)
    def revisions(self, request: Request, pk: int) -> Response:
        """List a sentence's revisions, the latest first, each with what it changed."""
        return self.listed(history.steps(*access.sentence(self.user, pk)), StepSerializer)

    @extend_schema(request=ReviseSerializer)
    @revisions.mapping.post
    def revise(self, request: Request, pk: int) -> Response:
        edits.revise_and_accept(*access.sentence(self.user, pk), **self.given(ReviseSerializer))
        return self.retrieve(request, pk)

    @extend_schema(request=RestoreSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        edits.restore(*access.sentence(self.user, pk), **self.given(RestoreSerializer))
        return self.retrieve(request, pk)

    @extend_schema(responses=CorrectionSerializer(many=True))
    @action(detail=True)
    def corrections(self, request: Request, pk: int) -> Response:
        return self.listed(self._visible(pk)[1].corrections.select_related("author"), CorrectionSerializer)

    @extend_schema(request=CorrectSerializer)
    @corrections.mapping.post
    def correct(self, request: Request, pk: int) -> Response:
        edits.correct(*access.sentence(self.user, pk), **self.given(CorrectSerializer))
        return self.retrieve(request, pk)

    @extend_schema(responses=ReviewSerializer(many=True))
    @action(detail=True)
    def reviews(self, request: Request, pk: int) -> Response:
        """List a sentence's approvals and reopenings, the earliest first."""
        return self.listed(self._visible(pk)[1].reviews.select_related("author"), ReviewSerializer)

    @extend_schema(parameters=[LanguageSerializer], responses=OfferSerializer(many=True))
    @action(detail=True)
    def matches(self, request: Request, pk: int) -> Response:
        """List the sentence's matches in the project's memories, best first."""
        member, sentence = self._visible(pk)
        found = matches.offers(member, sentence, **self.given(LanguageSerializer, request.query_params))
        return self.listed(found, OfferSerializer, sentence=sentence)

    @extend_schema(request=WordingSerializer)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, pk: int) -> Response:
        """Give the text of a match, or of the file's own translation. If it stood in, the engine takes over."""
        edits.discard(*access.sentence(self.user, pk), **self.given(WordingSerializer))
        return self.retrieve(request, pk)

    @extend_schema(request=LanguageSerializer)
    @action(detail=True, methods=["post"])
    def undiscard(self, request: Request, pk: int) -> Response:
        edits.undo_discards(*access.sentence(self.user, pk), **self.given(LanguageSerializer))
        return self.retrieve(request, pk)

    @extend_schema(request=AskSerializer, responses={201: CommentSerializer})
    @action(detail=True, methods=["post"])
    def ask(self, request: Request, pk: int) -> Response:
        """Point at words of a translation that make no sense. A worker then finds their part of the source."""
        comment = comments.ask(*access.sentence(self.user, pk), **self.given(AskSerializer))
        return Response(CommentSerializer(comment).data, status.HTTP_201_CREATED)

    @extend_schema(responses=CommentSerializer(many=True))
    @action(detail=True, url_path="comments", url_name="comments")
    def list_comments(self, request: Request, pk: int) -> Response:
        found = self._visible(pk)[1].comments.select_related("author", "revision", "question")
        return self.listed(found.prefetch_related("question__replies__author"), CommentSerializer)

    @extend_schema(request=NewCommentSerializer, responses={201: CommentSerializer})
    @list_comments.mapping.post
    def add_comment(self, request: Request, pk: int) -> Response:
        comment = comments.add(*access.sentence(self.user, pk), **self.given(NewCommentSerializer))
        return Response(CommentSerializer(comment).data, status.HTTP_201_CREATED)

    @extend_schema(request=WordingSerializer, responses={202: CheckSerializer})
    @action(detail=True, methods=["post"])
    def checks(self, request: Request, pk: int) -> Response:
        """Check a wording with the project's settings, and save nothing. Ask that check for its table or rewrites."""
        check = edits.try_wording(*access.sentence(self.user, pk), **self.given(WordingSerializer))
        return Response(CheckSerializer(check, context={"request": request}).data, status.HTTP_202_ACCEPTED)

    def _visible(self, pk: int) -> tuple[Membership, Sentence]:
        member, sentence = access.sentence(self.user, pk)
        member.require(Right.WORK)
        return member, sentence
