"""The forms on the pages of memories."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from revision.memories import catalog, searches
from revision.memories.units import LONGEST_TEXT


class TextField(forms.CharField):
    def __init__(self, label: Any) -> None:
        widget = forms.Textarea({"rows": 2, "dir": "auto"})
        super().__init__(label=label, max_length=LONGEST_TEXT, strip=False, widget=widget)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _language(label: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "languages"})
    return forms.CharField(label=label, max_length=40, widget=widget, help_text=_("A tag, such as ja, en or en-GB."))


def _markup() -> forms.BooleanField:
    return forms.BooleanField(label=_("This is XML, with inline codes"), required=False)


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=catalog.LONGEST_NAME)


class FileForm(forms.Form):
    file = forms.FileField(label=_("TMX file"), max_length=200, widget=forms.FileInput({"accept": ".tmx,.xml"}))
    overwrite = forms.BooleanField(label=_("Let the file overwrite newer edits and deletions"), required=False)


class SearchForm(forms.Form):
    q = forms.CharField(max_length=searches.LONGEST_QUERY)
    source = forms.CharField(max_length=40)
    target = forms.CharField(max_length=40)
    threshold = forms.IntegerField(min_value=0, max_value=100, required=False)
    concordance = forms.BooleanField(required=False)

    def clean_threshold(self) -> int:
        return searches.THRESHOLD if self.cleaned_data["threshold"] is None else self.cleaned_data["threshold"]


class NewUnitForm(forms.Form):
    source = _language(_("Source language"))
    original = TextField(_("Source text"))
    target = _language(_("Target language"))
    translation = TextField(_("Translation"))
    markup = _markup()


class VariantForm(forms.Form):
    language = _language(_("Language"))
    text = TextField(_("Text"))
    markup = _markup()
    seen = forms.CharField(required=False, widget=forms.HiddenInput)  # a digest of the segment that was shown
    shown = forms.CharField(required=False, widget=forms.HiddenInput)  # and of how the box and the tick showed it


class NewVariantForm(forms.Form):
    language = _language(_("Language"))
    text = TextField(_("Text"))
    markup = _markup()
