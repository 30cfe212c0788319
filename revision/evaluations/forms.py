from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from revision.evaluations.models import LONGEST_NAME, ErrorType
from revision.evaluations.submissions import NOT_A_TAG
from translation.formats.systems import split_names
from translation.metrics.material import LANGUAGE_TAG


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file) for file in data or []]


class ScoringForm(forms.Form):
    table = forms.FileField(
        label=_("Test set"),
        max_length=LONGEST_NAME,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text=_("CSV, TSV or xlsx, with the columns “source” and “reference”. Text may have XML tags."),
    )
    language = forms.RegexField(
        LANGUAGE_TAG,
        label=_("Language of the references"),
        max_length=40,
        strip=True,
        error_messages=NOT_A_TAG,
        widget=forms.TextInput({"size": 8, "list": "languages"}),
        help_text=_("A tag such as en, ja or fr."),
    )
    outputs = FilesField(
        label=_("Files of translations"),
        required=False,
        max_length=LONGEST_NAME,
        help_text=_("One text file for each system, with a line for each row."),
    )
    columns = forms.CharField(
        label=_("Columns of translations"),
        required=False,
        max_length=2000,
        help_text=_(
            "Their names, with commas between and the baseline first. With none here and no files, the column "
            "“translation” is scored or, if there is none, every column of translations."
        ),
    )
    cased_ter = forms.BooleanField(
        label=_("Count case in TER"),
        required=False,
        help_text=_("As Du et al. did. Otherwise TER ignores case, as sacreBLEU does."),
    )
    name = forms.CharField(label=_("Name"), required=False, max_length=LONGEST_NAME)

    def clean_columns(self) -> list[str]:
        return split_names(self.cleaned_data["columns"])


class ErrorsForm(forms.Form):
    system = forms.IntegerField(min_value=0)
    error = forms.ChoiceField(choices=ErrorType)
