"""The links that stand in for accounts. They are signed, so a copy of the database opens none of them."""

import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.signing import BadSignature, Signer
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from revision.studies.models import Guest, Participant, Rater, Study
from translation.errors import UserError

ROLES: dict[str, type[Participant] | type[Rater]] = {"participant": Participant, "rater": Rater}
SALT = "revision.studies.links"  # changing it would break every link that has been given out
PROLIFIC_PARAMETERS = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
PROLIFIC_HOME = "https://app.prolific.com/"
PROLIFIC_RETURN = f"{PROLIFIC_HOME}submissions/complete?cc="


@dataclass(frozen=True)
class Visitor:
    """Who has come to an open link, as keyed digests: a Prolific ID is personal, and is never stored."""

    recruit: str
    ticket: str

    @classmethod
    def of(cls, study: Study, browser: str, prolific_id: str = "", session: str = "") -> "Visitor":
        if not prolific_id:
            return cls("", _digest(study, "browser", browser) if browser else "")
        if not re.fullmatch(r"[\w-]{1,64}", prolific_id):
            raise UserError(_("This link lacks your Prolific ID. Please open the study from Prolific."))
        # Others may know a Prolific ID, so it takes that submission's session too to come back.
        return cls(recruit_digest(study, prolific_id), _digest(study, prolific_id, session or browser))


def recruit_digest(study: Study, prolific_id: str) -> str:
    return _digest(study, prolific_id.strip().lower())


def role_of(guest: Guest) -> str:
    return type(guest).__name__.lower()


def token_of(guest: Guest) -> str:
    return _signer(role_of(guest)).sign(guest.key.hex)


def personal_path(guest: Guest) -> str:
    return reverse(f"studies:{role_of(guest)}", args=[token_of(guest)])


def open_path(study: Study, role: str) -> str:
    return reverse(f"studies:open-{role}", args=[_signer(f"open-{role}").sign(study.key.hex)])


def find_guest(role: str, token: str) -> Any:
    return _find(ROLES[role].objects.select_related("study"), role, token)


def find_study(role: str, token: str) -> Study:
    study: Study = _find(Study.objects.all(), f"open-{role}", token)
    return study


def _find(rows: QuerySet[Any], purpose: str, token: str) -> Any:
    try:
        return get_object_or_404(rows, key=UUID(_signer(purpose).unsign(token)))
    except BadSignature:
        raise Http404 from None


def _signer(purpose: str) -> Signer:
    return Signer(salt=f"{SALT}.{purpose}", sep=".")


def _digest(study: Study, *parts: str) -> str:
    return salted_hmac(SALT, repr((study.pk, *parts)), algorithm="sha256").hexdigest()
