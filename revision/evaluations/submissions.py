"""Submitting an evaluation, and reading one. Only its owner ever sees it."""

import re
from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from revision.accounts.models import User
from revision.api import ConflictError
from revision.evaluations.models import ScoredSegment, Scoring
from revision.jobs import lifecycle
from translation.errors import UserError
from translation.memory.languages import normalise
from translation.metrics.material import Material, read_material
from translation.metrics.sheets import workbook

MOST_MEGABYTES = 20
MOST_SEGMENTS = 10_000
MOST_SYSTEMS = 12
LONGEST_SEGMENT = 5000
FORMATS = ("xlsx", "json")
NOT_A_TAG = {"invalid": gettext_lazy("This is not a language tag such as en, ja or fr.")}


def owned_by(user: User) -> QuerySet[Scoring]:
    return user.scorings.defer("baseline")


def submit(
    owner: User,
    *,
    table: UploadedFile,
    language: str,
    columns: Sequence[str] = (),
    outputs: Sequence[UploadedFile] = (),
    name: str = "",
    cased_ter: bool = False,
) -> Scoring:
    if sum(file.size or 0 for file in [table, *outputs]) > MOST_MEGABYTES * 10**6:
        raise UserError(_("The files are larger than %(size)s MB in all.") % {"size": MOST_MEGABYTES})
    first, *others = [(file.read(), _printable(file.name or "")) for file in [table, *outputs]]
    material = read_material(first, language, columns, others, MOST_SEGMENTS)
    _require_within_limits(material)
    rows = zip(material.sources, material.references, *material.systems.values(), strict=True)
    with transaction.atomic():
        scoring = owner.scorings.create(
            name=_printable(name) or first[1],
            language=normalise(language),
            cased_ter=cased_ter,
            systems=list(material.systems),
            size=len(material.sources),
        )
        segments = [
            ScoredSegment(scoring=scoring, number=number, source=source, reference=reference, translations=translations)
            for number, (source, reference, *translations) in enumerate(rows, 1)
        ]
        ScoredSegment.objects.bulk_create(segments, batch_size=1000)
        lifecycle.start(scoring)
    scoring.refresh_from_db()
    return scoring


def segments_with(scoring: Scoring, system: int, error: str) -> QuerySet[ScoredSegment]:
    """Return the segments in which a system has one type of error. `system` is its place among the systems, from 0."""
    if system >= len(scoring.systems):
        raise UserError(_("There is no such system."))
    if system >= scoring.scored or (evaluation := scoring.evaluation) is None:
        raise ConflictError(_("It has not been scored yet."))
    return scoring.segments.filter(number__in=evaluation["errors"][scoring.systems[system]][error])


def download(scoring: Scoring, kind: str) -> HttpResponse | StreamingHttpResponse:
    if scoring.state != Scoring.State.DONE or (evaluation := scoring.evaluation) is None:
        raise ConflictError(_("It has not been scored yet."))
    # Never a type that a browser would show.
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": content_disposition_header(True, f"{scoring.name}.scores.{kind}") or "",
    }
    if kind == "json":
        return HttpResponse(scoring.findings, headers=headers)
    return StreamingHttpResponse(workbook(evaluation, scoring.material()), headers=headers)


def _require_within_limits(material: Material) -> None:
    if len(material.systems) > MOST_SYSTEMS:
        raise UserError(_("At most %(count)s systems can be compared. Name their columns.") % {"count": MOST_SYSTEMS})
    columns = [material.sources, material.references, *material.systems.values()]
    for number, row in enumerate(zip(*columns, strict=True), 1):
        if max(map(len, row)) > LONGEST_SEGMENT:
            limits = {"number": number, "count": f"{LONGEST_SEGMENT:,}"}
            raise UserError(_("Segment %(number)s is longer than %(count)s characters.") % limits)
    # A workbook can hold far more text than its size.
    if sum(len(text) for column in columns for text in column) > MOST_MEGABYTES * 10**6:
        raise UserError(_("The files are larger than %(size)s MB in all.") % {"size": MOST_MEGABYTES})


def _printable(name: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]+", " ", name).strip()
