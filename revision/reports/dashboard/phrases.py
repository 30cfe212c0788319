"""The expressions flagged most, and the rewrites accepted most. Those of others' projects are only counted."""

from django.db.models import Count, OuterRef, Q, Subquery, Sum

from revision.reports.dashboard.figures import Expression, Rewrite, Withheld
from revision.reports.dashboard.selection import Selection


def expressions(selection: Selection, most: int) -> list[Expression]:
    flags = selection.flags.filter(sentence__project__in=selection.readable_projects)
    counted = flags.values_list("text", "sentence__project__source").annotate(count=Count("sentence", distinct=True))
    return [Expression(*row) for row in counted.order_by("-count", "text")[:most]]


def rewrites(selection: Selection, most: int) -> list[Rewrite]:
    source = Subquery(selection.documents.filter(scope=OuterRef("scope")).values("project__source")[:1])
    accepted = selection.rewrites.filter(_is_readable(selection))
    counted = accepted.values_list("old", "new", source).annotate(total=Sum("times"))
    return [Rewrite(*row) for row in counted.order_by("-total", "old", "new")[:most]]


def withheld(selection: Selection) -> Withheld:
    others = selection.projects.exclude(pk__in=selection.readable_projects).values_list("pk", flat=True)
    flags = selection.flags.filter(sentence__project__in=list(others))
    accepted = selection.rewrites.exclude(_is_readable(selection)).aggregate(total=Sum("times", default=0))
    return Withheld(flags.values("sentence", "text").distinct().count(), accepted["total"])


def _is_readable(selection: Selection) -> Q:
    return Q(scope__in=selection.documents.filter(project__in=selection.readable_projects).values("scope"))
