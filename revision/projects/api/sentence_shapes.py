"""A sentence, its translations and its history, as the API shows them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework import serializers

from detection.analysis import Analysis
from detection.verdicts import VERDICTS
from revision.projects import configuration
from revision.projects.models import Correction, Membership, Review, Revision, Sentence, Translation
from revision.projects.sentences.renditions import Rendition, digest_of, rendition
from revision.viewsets import username


class CorrectionSerializer(serializers.ModelSerializer):
    author = username("author")

    class Meta:
        model = Correction
        fields = ["id", "language", "revision", "text", "tagged", "author", "created_at"]


class ReviewSerializer(serializers.ModelSerializer):
    author = username("author")

    class Meta:
        model = Review
        fields = ["decision", "revision", "author", "created_at"]


class RenditionSerializer(serializers.Serializer):
    language = serializers.CharField()
    text = serializers.CharField(allow_null=True, help_text="A person's if there is one, and otherwise the engine's.")
    tagged = serializers.CharField(source="editable", allow_null=True, help_text="The same, with any chips.")
    origin = serializers.CharField(allow_null=True, help_text="`person`, `engine`, `memory` or `file`.")
    correction = serializers.IntegerField(
        source="latest_correction.pk", default=None, allow_null=True, help_text="The latest one's id."
    )
    is_corrected = serializers.SerializerMethodField()
    is_outdated = serializers.BooleanField(help_text="The source has changed since it was corrected.")
    is_stale = serializers.SerializerMethodField(
        help_text="The engine, the measure or the settings have changed since the analysis."
    )
    analysis = serializers.SerializerMethodField(help_text="Of the latest revision. A memory's match has none.")

    def get_is_corrected(self, now: Rendition) -> bool:
        return now.correction is not None

    def get_is_stale(self, now: Rendition) -> bool:
        return now.is_stale(self.context["digests"][now.language])

    def get_analysis(self, now: Rendition) -> Analysis | None:
        return now.machine.analysis if now.machine and now.machine.origin != Translation.Origin.MEMORY else None


class TagSerializer(serializers.Serializer):
    chip = serializers.CharField(help_text="Such as ‹1›, ‹/1› or ‹2/›.")
    markup = serializers.CharField()
    kind = serializers.CharField(help_text="A `mark`, such as a tracked change, has no place in a translation.")


class SentenceSerializer(serializers.ModelSerializer):
    tags = TagSerializer(source="codes", many=True)
    score = serializers.FloatField(allow_null=True, help_text="The worst, in a language that nobody has corrected.")
    verdict = serializers.CharField(source="verdict_code", help_text=f"The worst, likewise: {', '.join(VERDICTS)}.")
    is_flagged = serializers.BooleanField(help_text="Its verdict is `failed` or `unsure`.")
    assignee = username("assignee")
    approver = username("approver")
    translations = serializers.SerializerMethodField()
    digest = serializers.SerializerMethodField(help_text="Of its translations. Give it back when you approve.")

    class Meta:
        model = Sentence
        fields = [
            "id", "document", "position", "text", "revision", "state", "score", "verdict", "is_flagged", "assignee",
            "approver", "tagged", "tags", "translations", "digest", "is_formula",
        ]  # fmt: skip

    def get_digest(self, sentence: Sentence) -> str:
        return digest_of(sentence, self.context["digests"])

    @extend_schema_field(RenditionSerializer(many=True))
    def get_translations(self, sentence: Sentence) -> Any:
        renditions = [rendition(sentence, language) for language in self.context["digests"]]
        return RenditionSerializer(renditions, many=True, context=self.context).data


class RevisionSerializer(serializers.ModelSerializer):
    author = username("author")

    class Meta:
        model = Revision
        fields = ["number", "text", "tagged", "author", "suggestion", "restored_from", "scores", "created_at"]


class StepSerializer(serializers.Serializer):
    revision = RevisionSerializer()
    changes = inline_serializer("Change", {"kind": serializers.CharField(), "text": serializers.CharField()}, many=True)


def sentence_context(member: Membership) -> dict[str, Any]:
    return {"digests": configuration.current_digests(member.project)}
