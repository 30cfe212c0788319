from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from revision.checks import wording
from translation.errors import UserError


class MessageField(forms.CharField):
    default_error_messages = {"null_characters_not_allowed": _("The text holds a NUL character. Please remove it.")}

    def __init__(self) -> None:
        super().__init__(required=False, strip=False)

    def to_python(self, value: Any) -> str:
        # Browsers send CRLF, but count offsets in the text box with LF.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class TermsField(MessageField):
    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines()))))


class Form(forms.Form):
    def require_valid(self) -> dict[str, Any]:
        if not self.is_valid():
            raise UserError(next(iter(self.errors.values()))[0])
        return self.cleaned_data


class CheckForm(Form):
    text = MessageField()
    translation = MessageField()
    measure = forms.ChoiceField(required=False, choices=wording.MEASURES)
    route = forms.CharField(required=False, help_text="An engine's name, a source and a target, with spaces.")
    threshold = forms.FloatField(
        required=False, error_messages={"invalid": _("The threshold must be between 0 and 1.")}
    )
    terms = TermsField()
    known_terms = TermsField()  # the saved list, as the page last heard of it
    project = forms.IntegerField(required=False)  # whose glossary is used
    replaces = forms.UUIDField(required=False)

    def clean_translation(self) -> str:
        # The page sends this box only when the writer has chosen to use it.
        if "translation" in self.data and not self.cleaned_data["translation"].strip():
            raise forms.ValidationError(_("Paste your translation, or untick “Judge my own translation”."))
        return self.cleaned_data["translation"]


class ComparisonForm(Form):
    text = MessageField()
    route = forms.CharField(required=False, help_text="A source and a target language, with a space between.")
