from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.utils.translation import gettext_lazy as _

from revision.checks import wording
from revision.checks.forms import Form, MessageField
from revision.checks.intake import MAX_MESSAGE
from revision.engines import catalog
from revision.engines.templatetags.languages import language
from revision.projects.models import Project, Role, Sentence, Verdict
from revision.projects.questions.comments import MAX_NOTE
from revision.projects.sentences.queues import SHOWN, Filters, Place
from revision.projects.sentences.reviews import Seen


def number(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT, **options)


def _engine_label(engine: catalog.EngineChoice) -> str:
    sent = _("Text is sent to %(hosts)s") % {"hosts": ", ".join(engine.destinations)}
    return f"{engine.label} (↗ {sent})" if engine.destinations else engine.label


class NewProjectForm(Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    route = forms.ChoiceField(label=_("Languages and engine"), help_text=_("You can add more target languages later."))

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["route"].choices = [  # type: ignore[attr-defined]
            (f"{name} {source} {target}", f"{language(source)} → {language(target)} · {_engine_label(engine)}")
            for name, engine in catalog.all_engines().items()
            for source, target in engine.routes
        ]


class SettingsForm(Form):
    """A project's settings, with a choice of engine for each language that some engine reaches from its own."""

    name = forms.CharField(label=_("Name"), max_length=100)
    measure = forms.ChoiceField(label=_("Measure"), choices=wording.measures_on_offer)
    threshold = forms.FloatField(
        label=_("Threshold"), help_text=_("From 0 to 1. A sentence that scores less does not pass, and is underlined.")
    )
    match_threshold = forms.IntegerField(
        label=_("Lowest score of a match"),
        help_text=_("From 0 to 100. A memory's match that scores less is not shown."),
        min_value=0,
        max_value=100,
        required=False,
    )
    keeps_text_here = forms.BooleanField(label=_("Forbid engines that send text to another server"), required=False)
    shares_phrases = forms.BooleanField(
        label=_("Let administrators see flagged expressions and accepted rewrites"),
        help_text=_("Otherwise the dashboard shows only counts to those who are not members."),
        required=False,
    )

    def __init__(self, data: Any, project: Project) -> None:
        own = ("name", "measure", "threshold", "match_threshold", "shares_phrases")
        initial = {name: getattr(project, name) for name in own}
        super().__init__(data, initial=initial | {"keeps_text_here": project.scope.keeps_text_here})
        chosen = project.engine_names
        options = {tag: {name: name} for tag, name in chosen.items()}
        for name, engine in catalog.all_engines().items():
            for source, target in engine.routes:
                if source == project.source:
                    options.setdefault(target, {})[name] = _engine_label(engine)
        for tag, engines in options.items():
            self.fields[f"engine-{tag}"] = forms.ChoiceField(
                label=f"→ {language(tag)}",
                choices={"": _("Not a target"), **engines},
                required=False,
                initial=chosen.get(tag),
            )
        self.order_fields(["name", *(f"engine-{tag}" for tag in options)])

    def settings(self) -> dict[str, Any]:
        typed = self.cleaned_data
        engines = {name.removeprefix("engine-"): value for name, value in typed.items() if "-" in name and value}
        return {name: value for name, value in typed.items() if "-" not in name} | {"engines": engines}


class RoleForm(Form):
    role = forms.ChoiceField(choices=Role)
    language = forms.CharField(required=False)


class UploadForm(Form):
    file = forms.FileField(required=False, max_length=200, allow_empty_file=True)
    column = forms.CharField(required=False, max_length=200)
    title = forms.CharField(required=False, max_length=200)
    text = MessageField()


class FilterForm(Form):
    state = forms.ChoiceField(required=False, choices=Sentence.State)
    show = forms.ChoiceField(required=False, choices=SHOWN)
    document = number(required=False)
    assignee = forms.CharField(required=False)
    q = forms.CharField(required=False, max_length=200)
    within = forms.CharField(required=False)
    order = forms.ChoiceField(required=False, choices={"document": _("In document order")})

    def filters(self) -> Filters:
        """Return the queue's filters, less any that cannot be understood."""
        self.is_valid()
        return Filters(**self.cleaned_data)


class BulkForm(Form):
    action = forms.ChoiceField(choices=[(name, name) for name in ("approve", "reopen", "assign")])
    assignee = forms.CharField(required=False)
    seen = forms.Field(widget=forms.MultipleHiddenInput, error_messages={"required": _("Tick some sentences first.")})

    def clean_seen(self) -> dict[int, Seen]:
        """Read the ticked sentences, each of which is `id:revision:digest:last comment`."""
        rows = ([*each.split(":"), "", "", ""][:4] for each in self.cleaned_data["seen"])
        return {
            number().clean(pk): Seen(number().clean(revision), digest, number(required=False).clean(comment))
            for pk, revision, digest, comment in rows
        }


class PlaceForm(Form):
    """Where a sentence stood in the queue when it was opened, which its address keeps through every save."""

    verdict = forms.IntegerField(min_value=0, max_value=max(Verdict))
    rank = forms.FloatField()

    def place(self, sentence: Sentence) -> Place:
        return Place(**self.cleaned_data) if self.is_valid() else Place(sentence.verdict, sentence.rank)


class AttachmentForm(Form):
    memory_id = number()
    stands_in = forms.BooleanField(required=False)
    is_written = forms.BooleanField(required=False)


class LanguageForm(Form):
    language = forms.CharField()


class WordingForm(LanguageForm):
    text = MessageField()


class RewriteForm(Form):
    tagged = forms.CharField(strip=False, max_length=MAX_MESSAGE)
    text = forms.CharField(strip=False, max_length=MAX_MESSAGE)


class RestoreForm(Form):
    base = number()
    number = number()


class CorrectionForm(WordingForm):
    base = number()
    replaces = number(required=False)


class NoteForm(Form):
    words = forms.CharField(required=False)
    start = number(required=False)
    text = forms.CharField(required=False, max_length=MAX_NOTE)

    def clean_start(self) -> int:
        return self.cleaned_data["start"] or 0


class QuestionForm(NoteForm):
    language = forms.CharField()
