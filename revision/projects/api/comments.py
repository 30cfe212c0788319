"""Comments, readers' questions, and what needs a person's attention."""

from typing import Any, TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from revision.checks.api import ProblemReport, report
from revision.jobs import lifecycle
from revision.projects import access, attention
from revision.projects.models import Comment, Correction, Document, Question, Reply, Review, Sentence
from revision.projects.questions import comments
from revision.viewsets import ViewSet, username


class ReplySerializer(serializers.ModelSerializer):
    author = username("author")
    text = serializers.CharField(max_length=comments.MAX_NOTE)
    translation = serializers.CharField(read_only=True, help_text="In the reader's language, once it is ready.")

    class Meta:
        model = Reply
        fields = ["text", "translation", "author", "created_at"]
        read_only_fields = ["created_at"]


class QuestionSerializer(serializers.ModelSerializer):
    replies = ReplySerializer(many=True)
    words = serializers.CharField()
    problem = serializers.SerializerMethodField()

    class Meta:
        model = Question
        fields = [
            "language", "translation", "start", "end", "words", "problem", "state", "translated_note", "answer",
            "replies",
        ]  # fmt: skip

    def get_problem(self, question: Question) -> ProblemReport | None:
        return report(lifecycle.problem_of(question))


class CommentSerializer(serializers.ModelSerializer):
    author = username("author")
    revision = serializers.IntegerField(source="revision.number")
    revision_text = serializers.CharField(source="revision.text", help_text="The text that `start` and `end` are in.")
    question = QuestionSerializer(allow_null=True, help_text="Null unless a reader asked it.")

    class Meta:
        model = Comment
        fields = [
            "id",
            "sentence",
            "revision",
            "revision_text",
            "start",
            "end",
            "text",
            "author",
            "is_resolved",
            "created_at",
            "question",
        ]


class CommentViewSet(ViewSet):
    queryset = Comment.objects.none()

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def resolve(self, request: Request, pk: int) -> Response:
        return self._do(comments.resolve, pk)

    @extend_schema(request=ReplySerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def reply(self, request: Request, pk: int) -> Response:
        """Write back to the reader who asked this question."""
        comments.reply(*access.comment(self.user, pk), **self.given(ReplySerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: int) -> Response:
        """Try again to place a reader's question, and to translate its note and replies."""
        return self._do(comments.retry, pk)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def acknowledge(self, request: Request, pk: int) -> Response:
        """Take the answer to your own question off your list."""
        comments.acknowledge(access.own_question(self.user, pk)[1])
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _do(self, step: Any, pk: int) -> Response:
        step(*access.comment(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Item(TypedDict):
    document: int
    sentence: int | None
    comment: int | None


class HeapSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(attention.TITLES))
    count = serializers.IntegerField()
    first = serializers.SerializerMethodField()

    def get_first(self, heap: attention.Heap) -> list[Item]:
        return list(map(_item, heap.first))


def _item(row: Document | Sentence | Correction | Review | Comment | Question) -> Item:
    if isinstance(row, Document):
        return Item(document=row.pk, sentence=None, comment=None)
    about = row.comment if isinstance(row, Question) else row
    sentence = about if isinstance(about, Sentence) else about.sentence
    if not isinstance(about, Comment):
        return Item(document=sentence.document_id, sentence=sentence.pk, comment=None)
    if current := sentence.document.version_of_id:  # a new version has dropped the sentence
        return Item(document=current, sentence=None, comment=about.pk)
    return Item(document=sentence.document_id, sentence=sentence.pk, comment=about.pk)


class PagedSerializer(serializers.Serializer):
    page = serializers.IntegerField(
        default=1, min_value=1, max_value=10**6, help_text=f"Which {attention.SHOWN} of each heap to give as `first`."
    )


class AttentionViewSet(ViewSet):
    serializer_class = HeapSerializer
    pagination_class = None

    @extend_schema(parameters=[PagedSerializer])
    def list(self, request: Request) -> Response:
        """List what needs your attention, across your projects."""
        heaps = attention.heaps(self.user, **self.given(PagedSerializer, request.query_params))
        return Response(HeapSerializer(heaps, many=True).data)
