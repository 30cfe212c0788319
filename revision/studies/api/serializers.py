from typing import Any

from rest_framework import serializers

from detection.measures.registry import LOCAL_MEASURES
from revision.accounts.requests import full_address
from revision.checks.api import ProblemReport, report
from revision.studies import enrolment, links, progress, stages
from revision.studies.design import materials, presets, sample_size, snapshots
from revision.studies.grading import exclusions
from revision.studies.models import Condition, Guest, Item, Study
from revision.studies.models.design import DESIGN_FIELDS
from revision.viewsets import number


def _size(**options: Any) -> serializers.IntegerField:
    hint = "How many sentences to take, as a seeded sample."
    return serializers.IntegerField(min_value=1, max_value=materials.MOST_TO_GRADE, help_text=hint, **options)


def _one_of(values: list[str]) -> serializers.CharField:
    return serializers.CharField(help_text=f"One of: {', '.join(values)}.")


class StudyQuestionSerializer(serializers.Serializer):
    text = serializers.CharField()
    choices = serializers.ListField(child=serializers.CharField(), help_text="Empty for an answer in words.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A PATCH makes nested fields optional too.
        if missing := self.fields.keys() - attrs.keys():
            raise serializers.ValidationError(dict.fromkeys(missing, self.error_messages["required"]))
        return attrs


class StudyDesignSerializer(serializers.ModelSerializer):
    measure = serializers.ChoiceField(LOCAL_MEASURES, required=False)
    glossary = serializers.DictField(child=serializers.CharField(allow_blank=True), required=False)
    conditions = serializers.ListField(child=serializers.ChoiceField(Condition.values), required=False)
    questions = StudyQuestionSerializer(many=True, required=False)

    class Meta:
        model = Study
        fields = ["name", *(name for name in DESIGN_FIELDS if name != "preset")]


class NewStudySerializer(StudyDesignSerializer):
    preset = serializers.ChoiceField(list(presets.PRESETS), default="revision", help_text="It also decides the kind.")

    class Meta(StudyDesignSerializer.Meta):
        fields = ["name", *DESIGN_FIELDS]


class StudySummarySerializer(serializers.ModelSerializer):
    kind, stage = _one_of(Study.Kind.values), _one_of(Study.Stage.values)

    class Meta:
        model = Study
        fields = ["id", "name", "kind", "stage", "is_scripted", "project", "created_at", "launched_at"]


class StudySerializer(StudyDesignSerializer, StudySummarySerializer):
    problem = serializers.SerializerMethodField(help_text="Why it has stopped, or is not advancing.")
    notes = serializers.SerializerMethodField(help_text="Where it departs from its paper, and cautions for launch.")
    cost = serializers.SerializerMethodField(help_text="In characters, if its engine has a budget.")
    systems = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="As read from its table.")
    open_links = serializers.SerializerMethodField(help_text="By role. They take Prolific's parameters.")

    class Meta(StudyDesignSerializer.Meta):
        fields = [
            *dict.fromkeys([*StudySummarySerializer.Meta.fields, *DESIGN_FIELDS]),
            "systems", "problem", "notes", "cost", "open_links", "frozen", "amendments",
        ]  # fmt: skip

    def get_problem(self, study: Study) -> ProblemReport | None:
        return report(stages.problem_of(study))

    def get_notes(self, study: Study) -> list[str]:
        return [*presets.notes(study), *snapshots.cautions(study)]

    def get_cost(self, study: Study) -> progress.Cost | None:
        return progress.cost(study)

    def get_open_links(self, study: Study) -> dict[str, str]:
        roles = links.ROLES if study.is_revision else ["rater"]
        return {role: full_address(self.context["request"], links.open_path(study, role)) for role in roles}


class StudyItemSerializer(serializers.ModelSerializer):
    class Meta:
        model = Item
        fields = ["number", "text", "reference", "is_practice"]


class StudySentencesSerializer(serializers.Serializer):
    sentences = serializers.ListField(child=serializers.CharField(allow_blank=True), required=False)
    practice = serializers.ListField(child=serializers.CharField(allow_blank=True), required=False)
    size = _size(required=False)


class StudyFileSerializer(serializers.Serializer):
    file = serializers.FileField(max_length=200, allow_empty_file=True)
    systems = serializers.CharField(
        default="", help_text="Those to grade, with commas between. All, if none is in doubt."
    )
    size = _size(required=False)


class StudySampleSerializer(serializers.Serializer):
    project = number()
    language = serializers.CharField(max_length=24)
    size = _size(default=100)


class StudyPreviewSerializer(serializers.Serializer):
    condition = serializers.CharField(default="", write_only=True, help_text="All of the study's if left out.")
    as_rater = serializers.BooleanField(default=False, write_only=True, help_text="In a revision study.")
    link = serializers.CharField(read_only=True)


class PlanQuerySerializer(serializers.Serializer):
    baseline = serializers.FloatField(default=sample_size.BASELINE, help_text="The share acceptable without help.")
    gain = serializers.FloatField(default=sample_size.GAIN, help_text="The smallest rise in that share worth finding.")


class PowerSerializer(serializers.Serializer):
    participants = serializers.IntegerField()
    power = serializers.FloatField()


class PlanSerializer(serializers.Serializer):
    participants = serializers.IntegerField(allow_null=True, help_text="For 80% power. Null if none tried reach it.")
    curve = PowerSerializer(many=True)


class GuestInvitationSerializer(serializers.Serializer):
    count = serializers.IntegerField(min_value=1, max_value=enrolment.MOST_AT_ONCE, default=1)
    same_as = serializers.CharField(
        default="", max_length=150, help_text="For one rater: their pseudonym as a participant, or their username."
    )


class ExclusionSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=exclusions.LONGEST_REASON)


class RecruitSerializer(serializers.Serializer):
    prolific_id = serializers.CharField(max_length=64)


class GuestSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    role = serializers.SerializerMethodField()
    pseudonym = serializers.CharField()
    state = _one_of(Guest.State.values)
    done = serializers.IntegerField(required=False, help_text="In a list: sentences answered, or translations graded.")
    slot = serializers.IntegerField(required=False, allow_null=True, help_text="A participant's.")
    checks_passed = serializers.IntegerField(required=False, help_text="A rater's.")
    checks_failed = serializers.IntegerField(required=False)
    exclusion_reason = serializers.CharField(required=False, help_text="Of a rater whom the experimenter excluded.")
    seen_at = serializers.DateTimeField(allow_null=True)
    link = serializers.SerializerMethodField()

    def get_role(self, guest: Guest) -> str:
        return links.role_of(guest)

    def get_link(self, guest: Guest) -> str:
        return full_address(self.context["request"], links.personal_path(guest))
