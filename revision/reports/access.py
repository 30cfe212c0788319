"""Who gets which report. The page, the API and the command all ask here."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.db.models import BigIntegerField
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from revision.accounts.models import User
from revision.reports.dashboard.figures import Breakdown
from revision.reports.dashboard.report import DashboardReport
from revision.reports.dashboard.selection import Selection
from revision.reports.study.report import StudyReport
from revision.studies import access
from translation.errors import UserError


class DayField(forms.DateField):
    """A day with its year first, since 03/04/2026 is read in two ways."""

    input_formats = ["%Y-%m-%d", "%Y/%m/%d"]
    default_error_messages = {"invalid": gettext_lazy("Give a day as 2026-04-30.")}


class DashboardQuery(forms.Form):
    by = forms.ChoiceField(choices=Breakdown, required=False)
    project = forms.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT, required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        for name in ("from", "to"):  # the first cannot be the name of an attribute
            self.fields[name] = DayField(required=False)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and first > last:
            raise forms.ValidationError(_("The period ends before it begins."))


def study_report(user: User, study_id: int) -> StudyReport:
    return StudyReport(access.study(user, study_id))


def dashboard_report(user: User | None, query: Mapping[str, Any]) -> DashboardReport:
    """Make the dashboard that a query asks for. A command has no user, and sees what any administrator may."""
    if user and not user.is_staff:
        raise PermissionDenied
    form = DashboardQuery(query)
    if not form.is_valid():
        faults = (f"{own[0]}" if name == NON_FIELD_ERRORS else f"{name}: {own[0]}" for name, own in form.errors.items())
        raise UserError(" ".join(faults))
    asked = form.cleaned_data
    selection = Selection(asked["project"], user, asked["from"], asked["to"])
    if selection.project_id is not None and not selection.projects.exists():
        raise Http404
    return DashboardReport(selection, asked["by"] or Breakdown.PROJECT)
