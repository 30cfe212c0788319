"""Checks over REST: submit, then poll."""

from typing import Any, TypedDict, cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from detection.analysis import Analysis, Stretch
from detection.measures.opinion import Opinion
from detection.measures.registry import MEASURES
from detection.rewrites.suggestion import Suggestion
from revision.accounts.models import User
from revision.checks import (
    accepted_rewrites,
    dismissals,
    follow_ups,
    presentation,
    second_opinions,
    staleness,
    submissions,
)
from revision.checks.models import Check, FollowUp, SecondOpinion
from revision.checks.presentation import ShownSentence
from revision.checks.reliability import ReliabilityReport, reliability_of
from revision.jobs import lifecycle
from revision.jobs.faults import Problem
from translation.errors import UserError

SENTENCE = r"sentences/(?P<position>\d+)"  # counted from 0


class ProblemReport(TypedDict):
    code: str
    message: str
    detail: str


class SentenceReport(TypedDict):
    text: str
    pieces: list[Stretch]
    done: bool
    analysis: Analysis | None
    dismissed: list[int]  # the underlines that the user has said are fine
    clear: list[int]  # the questions that the user has said are clear


class SubmissionSerializer(serializers.Serializer):
    text = serializers.CharField(trim_whitespace=False, allow_blank=True)
    translation = serializers.CharField(required=False, help_text="Your own, to be judged in place of the engine's.")
    measure = serializers.ChoiceField(list(MEASURES), required=False)
    engine = serializers.CharField(required=False, help_text="The default engine if left out.")
    source = serializers.CharField(required=False, help_text="The engine's first language if left out.")  # type: ignore[assignment]
    target = serializers.CharField(required=False, help_text="The engine's first target language if left out.")
    threshold = serializers.FloatField(required=False, help_text="From 0 to 1; 0.5 if left out.")
    terms = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Never translated. Your saved terms if left out."
    )
    project = serializers.IntegerField(required=False, help_text="One of your projects, whose glossary is used too.")


class CheckSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField(view_name="api-check-detail")
    problem = serializers.SerializerMethodField(help_text="Why the check has stopped, or is not advancing.")
    translation = serializers.SerializerMethodField(help_text="The whole message in its layout, once it is done.")
    sentences = serializers.SerializerMethodField()
    is_stale = serializers.SerializerMethodField(help_text="The engine or the measure has changed since it was made.")
    reliability = serializers.SerializerMethodField(help_text="How often each verdict went to a wrong translation.")

    class Meta:
        model = Check
        fields = [
            "id", "url", "problem", "state", "text", "engine", "source", "target", "measure", "threshold",
            "translation", "sentences", "is_stale", "reliability",
        ]  # fmt: skip
        read_only_fields = fields

    def get_problem(self, check: Check) -> ProblemReport | None:
        return report(lifecycle.problem_of(check))

    def get_translation(self, check: Check) -> str | None:
        return presentation.translated_message(check) if check.state == Check.State.DONE else None

    def get_is_stale(self, check: Check) -> bool:
        return not check.is_active and staleness.is_stale(check)

    def get_reliability(self, check: Check) -> ReliabilityReport:
        return reliability_of(check.setup)

    def get_sentences(self, check: Check) -> list[SentenceReport]:
        return [
            SentenceReport(
                text=sentence.row.text,
                pieces=[Stretch(start=start, end=end) for start, end in sentence.row.pieces],
                done=sentence.row.is_done,
                analysis=sentence.row.analysis,
                dismissed=[underline.number for underline in sentence.all_underlines if underline.is_dismissed],
                clear=[question.number for question in sentence.all_questions if question.is_dismissed],
            )
            for sentence in presentation.shown(check)
        ]


class FollowUpSerializer(serializers.Serializer):
    pending = serializers.BooleanField(source="is_active")
    problem = serializers.SerializerMethodField()

    def get_problem(self, follow_up: FollowUp) -> ProblemReport | None:
        return report(lifecycle.problem_of(follow_up))


class TableSerializer(FollowUpSerializer):
    analysis = serializers.SerializerMethodField(help_text="The sentence's analysis, with its `table`.")

    def get_analysis(self, follow_up: FollowUp) -> Analysis | None:
        return follow_up.result


class SelectionSerializer(serializers.Serializer):
    start = serializers.IntegerField(required=False, help_text="Of the words to rewrite, in the sentence's `text`.")
    end = serializers.IntegerField(required=False, help_text="Leave out both to rewrite the whole sentence.")


class AcceptanceSerializer(serializers.Serializer):
    text = serializers.CharField(trim_whitespace=False, help_text="The `text` of one of the sentence's suggestions.")


class RewritesSerializer(FollowUpSerializer):
    suggestions = serializers.SerializerMethodField(help_text="Best first.")

    def get_suggestions(self, follow_up: FollowUp) -> list[Suggestion]:
        return follow_up.result or []


class SecondOpinionSerializer(FollowUpSerializer):
    opinions = serializers.SerializerMethodField(help_text="One for each sentence; null if it has none, or none yet.")

    def get_opinions(self, job: SecondOpinion) -> list[Opinion | None]:
        return [job.opinions.get(str(position)) for position in range(job.parent.sentences.count())]


def report(problem: Problem | None) -> ProblemReport | None:
    return ProblemReport(code=problem.code, message=problem.message, detail=problem.detail) if problem else None


class CheckViewSet(mixins.DestroyModelMixin, viewsets.GenericViewSet):
    queryset = Check.objects.all()
    serializer_class = CheckSerializer

    def get_queryset(self) -> Any:
        return super().get_queryset().filter(owner_id=self.request.user.pk)

    @extend_schema(request=SubmissionSerializer, responses={202: CheckSerializer})
    def create(self, request: Request) -> Response:
        """Submit a message. Poll the check's `url` until its `state` is `done` or `failed`."""
        submission = SubmissionSerializer(data=request.data)
        submission.is_valid(raise_exception=True)
        check = submissions.submit(cast(User, request.user), **submission.validated_data)
        check.refresh_from_db()
        location = reverse("api-check-detail", [check.pk], request=request)
        return Response(self.get_serializer(check).data, status.HTTP_202_ACCEPTED, headers={"Location": location})

    def retrieve(self, request: Request, pk: str) -> Response:
        """Get a check. A sentence gets its verdict first, and its underlines when it is `done`."""
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None, responses={202: CheckSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Go on with a check that failed, from the sentences that are done."""
        lifecycle.resume(check := self.get_object())
        return Response(self.get_serializer(check).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """Stop a check, and any table, rewrites or second opinion that were asked of it. `retry/` goes on."""
        submissions.cancel(cast(User, request.user), self.get_object().pk)
        return self.retrieve(request, pk)

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def forget(self, request: Request) -> Response:
        """Delete all your checks now, with their translations, your dismissals and the rewrites that you accepted."""
        submissions.forget(cast(User, request.user))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post", "delete"], url_path=rf"{SENTENCE}/underlines/(?P<number>\d{{1,9}})/dismiss")
    def dismiss(self, request: Request, pk: str, position: str, number: str) -> Response:
        """POST says that an underline is fine, and DELETE takes that back. `number` is its place in `flagged`."""
        sentence = self._shown(position)
        digest = sentence.underline(int(number)).digest
        if request.method == "POST":
            dismissals.dismiss(sentence.check, digest)
        else:
            dismissals.restore_underlines(sentence.check, [digest])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post", "delete"], url_path=rf"{SENTENCE}/questions/(?P<number>\d{{1,9}})/clear")
    def clear(self, request: Request, pk: str, position: str, number: str) -> Response:
        """POST says that a question is clear, and DELETE takes that back. `number` is its place in `questions`."""
        sentence = self._shown(position)
        digest = sentence.question(int(number)).digest
        if request.method == "POST":
            dismissals.dismiss(sentence.check, digest)
        else:
            dismissals.reopen_questions(sentence.check, [digest])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={202: CheckSerializer})
    @action(detail=True, methods=["post"], url_path=f"{SENTENCE}/questions/translate")
    def translate_readings(self, request: Request, pk: str, position: str) -> Response:
        """Translate the readings of a project's sentence, which its analysis leaves out. Then poll the check."""
        submissions.translate_readings(self._shown(position))
        return Response(self.get_serializer(self.get_object()).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None, responses=TableSerializer)
    @action(detail=True, methods=["get", "post"], url_path=f"{SENTENCE}/table")
    def table(self, request: Request, pk: str, position: str) -> Response:
        """Get a sentence's subtrees and tree. POST to ask or retry, then GET until it is no longer `pending`."""
        return Response(TableSerializer(self._follow_up(position, FollowUp.Kind.TABLE)).data)

    @extend_schema(request=None, parameters=[SelectionSerializer], responses=RewritesSerializer)
    @action(detail=True, methods=["get", "post"], url_path=f"{SENTENCE}/rewrites")
    def rewrites(self, request: Request, pk: str, position: str) -> Response:
        """Get rewrites of a sentence or some of its words. POST to ask or retry, then GET until not `pending`."""
        return self._rewrites(position, FollowUp.Kind.REWRITES)

    @extend_schema(request=None, parameters=[SelectionSerializer], responses=RewritesSerializer)
    @action(detail=True, methods=["get", "post"], url_path=f"{SENTENCE}/chat-rewrites")
    def chat_rewrites(self, request: Request, pk: str, position: str) -> Response:
        """Get rewrites as `rewrites/` does, with a chat model's among them. POST sends it the sentence."""
        return self._rewrites(position, FollowUp.Kind.CHAT_REWRITES)

    @extend_schema(request=AcceptanceSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path=f"{SENTENCE}/rewrites/accept")
    def accept(self, request: Request, pk: str, position: str) -> Response:
        """Say that you took a rewrite, so that it is offered again."""
        sentence, given = self._shown(position).row, AcceptanceSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        if not accepted_rewrites.accept_among(
            cast(User, request.user), sentence.follow_ups.all(), **given.validated_data
        ):
            raise UserError(_("That is not one of the rewrites of this sentence."))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses=SecondOpinionSerializer)
    @action(detail=True, methods=["get", "post"], url_path="second-opinion")
    def second_opinion(self, request: Request, pk: str) -> Response:
        """Get a chat model's opinion. POST sends it the whole message; then GET until it is no longer `pending`."""
        check = self.get_object()
        job = (
            second_opinions.request(check)
            if request.method == "POST"
            else get_object_or_404(SecondOpinion, parent=check)
        )
        return Response(SecondOpinionSerializer(job).data)

    def _shown(self, position: str) -> ShownSentence:
        check = self.get_object()
        return presentation.shown(check, [get_object_or_404(check.sentences, position=position, is_done=True)])[0]

    def _rewrites(self, position: str, kind: str) -> Response:
        selection = SelectionSerializer(data=self.request.query_params)
        selection.is_valid(raise_exception=True)
        return Response(RewritesSerializer(self._follow_up(position, kind, **selection.validated_data)).data)

    def _follow_up(self, position: str, kind: str, start: int | None = None, end: int | None = None) -> FollowUp:
        sentence = get_object_or_404(self.get_object().sentences, position=position)
        selection = follow_ups.selection_in(sentence, start, end)
        if self.request.method == "POST":
            return follow_ups.request(sentence, kind, selection)
        return get_object_or_404(follow_ups.asked(sentence, kind, selection))
