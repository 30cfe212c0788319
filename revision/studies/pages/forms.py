"""An experimenter's forms."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from revision.accounts.models import User
from revision.checks import wording
from revision.checks.forms import Form, MessageField
from revision.engines import catalog
from revision.engines.templatetags.languages import language
from revision.studies import access, enrolment
from revision.studies.design import materials, sample_size
from revision.studies.design.presets import PRESETS
from revision.studies.models import Condition, Study

GENERAL = ["name", "route", "measure", "threshold", "terms", "seed", "is_scripted"]
CONDITIONS = ["conditions", "is_within", "shows_target", "asks_questions", "most_attempts"]
PARTICIPANTS = ["slots", "idle_minutes", "consent", "instructions", "questionnaire", "completion_code"]
GRADING = [
    "scale", "raters_an_item", "cards_a_rater", "check_every", "failures_allowed", "rater_consent",
    "rater_instructions",
    "rater_completion_code",
]  # fmt: skip


def _lines(label: Any, hint: Any) -> forms.CharField:
    return forms.CharField(label=label, help_text=hint, required=False, widget=forms.Textarea)


class NewStudyForm(Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    preset = forms.ChoiceField(choices={name: name for name in PRESETS})


class DesignForm(forms.ModelForm):
    route = forms.ChoiceField(label=_("Languages and engine"))
    measure = forms.ChoiceField(
        label=_("Measure"), choices=wording.LOCAL_MEASURES, help_text=_("It decides the underlines.")
    )
    terms = _lines(_("Glossary"), _("A term on each line, to be kept as it is, or “term = its translation”."))
    conditions = forms.MultipleChoiceField(
        label=_("Conditions"), choices=Condition.choices, widget=forms.CheckboxSelectMultiple
    )
    is_within = forms.TypedChoiceField(
        label=_("Assignment"),
        choices=[
            (True, _("Within subjects: each meets every condition")),
            (False, _("Between subjects: each meets one condition")),
        ],
        coerce="True".__eq__,
        widget=forms.RadioSelect,
    )
    questionnaire = _lines(_("Questionnaire"), _("A question on each line. For choices: “question | yes | no”."))

    class Meta:
        model = Study
        fields = [name for name in [*GENERAL, *CONDITIONS, *PARTICIPANTS, *GRADING] if hasattr(Study, name)]

    def __init__(self, data: Any, study: Study) -> None:
        initial = {
            "route": f"{study.engine} {study.source} {study.target}" if study.engine else "",
            "terms": "\n".join(f"{term} = {fixed}" if fixed else term for term, fixed in study.glossary.items()),
            "questionnaire": "\n".join(" | ".join([each["text"], *each["choices"]]) for each in study.questions),
        }
        # A copy, since validating a model's form writes to its instance.
        super().__init__(data, instance=Study.objects.get(pk=study.pk), initial=initial)
        routes = {
            f"{name} {source} {target}": f"{language(source)} → {language(target)} · {engine.label}"
            for name, engine in catalog.all_engines().items()
            for source, target in engine.routes
            if not (study.kind == Study.Kind.SAMPLE and study.project) or source == study.source
        }
        if study.kind == Study.Kind.SYSTEMS:
            routes = {"": str(_("None: no automatic scores"))} | routes
            self.fields["route"].required = False
            self.fields["route"].help_text = _("It translates the outputs back, to score them under both measures.")
        self.fields["route"].choices = routes  # type: ignore[attr-defined]
        for name in () if study.is_revision else {*CONDITIONS, *PARTICIPANTS, "measure", "rater_consent"} - {"consent"}:
            del self.fields[name]

    def sections(self) -> list[tuple[Any, list[Any]]]:
        titles = [
            _("Study"),
            _("Conditions"),
            _("Participants") if "slots" in self.fields else _("Raters"),
            _("Grading"),
        ]
        groups = zip(titles, [GENERAL, CONDITIONS, PARTICIPANTS, GRADING], strict=True)
        return [(title, found) for title, names in groups if (found := [self[n] for n in names if n in self.fields])]

    def design(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        typed["engine"], typed["source"], typed["target"] = typed.pop("route").split() or ("", "", "")
        terms = ([*re.split(r"\s+[=＝]\s+|\t|＝", line, maxsplit=1), ""] for line in _filled(typed.pop("terms")))
        typed["glossary"] = {term.strip(): fixed.strip() for term, fixed, *_rest in terms}
        questions = (re.split(r"\s*[|｜]\s*", line) for line in _filled(typed.pop("questionnaire", "")))
        return typed | {"questions": [{"text": text, "choices": list(filter(None, rest))} for text, *rest in questions]}


class MaterialForm(Form):
    text = MessageField()
    practice = MessageField()
    file = forms.FileField(required=False, max_length=200, allow_empty_file=True)
    size = forms.IntegerField(required=False, min_value=1)
    systems = forms.CharField(required=False)


class ProjectForm(Form):
    route = forms.ChoiceField(label=_("Project"))
    size = forms.IntegerField(label=_("Sentences"), initial=100, min_value=1, max_value=materials.MOST_TO_GRADE)

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, prefix="project")
        self.routes = [
            (f"{member.project_id} {tag}", f"{member.project.name} → {language(tag)}")
            for member in access.owned_projects(user)
            for tag in member.project.languages
        ]
        self.fields["route"].choices = self.routes  # type: ignore[attr-defined]


class PlanForm(Form):
    baseline = forms.FloatField(label=_("Acceptable without help (%)"), initial=round(100 * sample_size.BASELINE))
    gain = forms.FloatField(label=_("Smallest gain of interest (points)"), initial=round(100 * sample_size.GAIN))


class InvitationForm(Form):
    count = forms.IntegerField(min_value=1, max_value=enrolment.MOST_AT_ONCE)
    same_as = forms.CharField(required=False, max_length=150)


def _filled(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.splitlines())))
