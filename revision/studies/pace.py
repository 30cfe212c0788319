"""Refusing a step that came too soon to have been read, as the second half of a double tap does."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from revision.studies.models import Study
from translation.errors import UserError

LEAST_TO_READ = timedelta(seconds=0.7)


def require_seen(study: Study, shown_at: datetime | None) -> None:
    """Refuse an answer to a page that has only just appeared. Scripts may go as fast as they like."""
    if shown_at and not study.is_scripted and timezone.now() - shown_at < LEAST_TO_READ:
        raise UserError(_("This page had only just appeared, so that press was not counted. Please read it first."))
