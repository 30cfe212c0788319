"""The one form of a sentence's page, which every main button sends."""

from typing import Any

from django import forms
from django.http import QueryDict

from revision.checks import wording
from revision.checks.forms import MessageField
from revision.projects.models import Sentence
from revision.projects.pages.forms import NoteForm, number
from revision.projects.questions.comments import MAX_NOTE
from revision.projects.sentences.renditions import joined_digests
from revision.projects.sentences.reviews import Seen
from revision.projects.sentences.typed_work import Work


class WorkForm(NoteForm):
    """Beside each box that shows saved text goes `was-NAME`, which is that text, so that only typing is saved."""

    base = number()
    last_comment = number(required=False)
    suggestion = forms.ChoiceField(required=False, choices=wording.ORIGINS)
    do = forms.ChoiceField(required=False, choices=[(name, name) for name in ("approve", "reopen", "comment")])
    confirm = forms.CharField(required=False, help_text="A language whose box is saved even if it is as it was.")
    digest = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, data: QueryDict, sentence: Sentence) -> None:
        super().__init__(data)
        self._languages = sentence.project.languages
        self._questions = list(sentence.comments.exclude(question=None).values_list("pk", flat=True))
        for name in ("wording", "assignee", *(f"correction-{each}" for each in self._languages)):
            self.fields |= {name: MessageField(), f"was-{name}": MessageField()}
        self.fields |= {f"replaces-{each}": number(required=False) for each in self._languages}
        self.fields |= {f"reply-{pk}": forms.CharField(required=False, max_length=MAX_NOTE) for pk in self._questions}

    def typed(self) -> dict[str, Any]:
        """Return what was typed in each box that has been changed, valid or not."""

        def text(name: str) -> str:
            return MessageField().to_python(self.data.get(name))

        boxes = (name for name in self.fields if name in self.data and not name.startswith("was-"))
        return {name: text(name) for name in boxes if text(name).strip() != text(f"was-{name}").strip()}

    def work(self) -> Work:
        valid, typed = self.require_valid(), self.typed()
        corrected = [each for each in self._languages if f"correction-{each}" in typed or each == valid["confirm"]]
        # Selecting words fills their box, so words alone are a comment only when its own button is pressed.
        has_comment = valid["text"] or valid["do"] == "comment"
        return Work(
            Seen(valid["base"], joined_digests(valid["digest"]), valid["last_comment"] or 0),
            typed.get("wording"),
            valid["suggestion"],
            {each: (valid[f"correction-{each}"], valid[f"replaces-{each}"]) for each in corrected},
            {pk: text for pk in self._questions if (text := valid[f"reply-{pk}"])},
            (valid["text"], valid["words"], valid["start"]) if has_comment else None,
            typed.get("assignee"),
            "" if valid["do"] == "comment" else valid["do"],
        )
