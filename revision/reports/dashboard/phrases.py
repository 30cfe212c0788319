"""The expressions flagged most, and the rewrites accepted most."""

from django.db.models import Count, OuterRef, Q, Subquery, Sum

from revision.checks.models import AcceptedRewrite
from revision.reports.dashboard.figures import Expression, Rewrite
from revision.reports.dashboard.selection import Selection
from revision.reports.models import Flag

# An administrator cannot open a project without being a member, so of such a project they see only what recurs.
LEAST_OF_OTHERS = 3


def expressions(selection: Selection, most: int) -> list[Expression]:
    flags = Flag.objects.filter(document__in=selection.documents).values_list("text", "document__project__source")
    counted = flags.annotate(
        sentences=Count("sentence", distinct=True),
        readable=Count("pk", filter=Q(document__project__in=selection.readable_projects)),
    )
    shown = counted.filter(Q(readable__gt=0) | Q(sentences__gte=LEAST_OF_OTHERS))
    return [Expression(*row[:3]) for row in shown.order_by("-sentences", "text")[:most]]


def rewrites(selection: Selection, most: int) -> list[Rewrite]:
    """List the rewrites accepted most in projects' documents. One accepted in a private check has no scope."""
    documents = selection.documents.filter(scope=OuterRef("scope"))
    accepted = AcceptedRewrite.objects.filter(scope__in=selection.documents.values("scope"))
    readable = selection.documents.filter(project__in=selection.readable_projects).values("scope")
    counted = accepted.values_list("old", "new", Subquery(documents.values("project__source")[:1])).annotate(
        total=Sum("times"), readable=Count("pk", filter=Q(scope__in=readable))
    )
    shown = counted.filter(Q(readable__gt=0) | Q(total__gte=LEAST_OF_OTHERS))
    return [Rewrite(*row[:4]) for row in shown.order_by("-total", "old", "new")[:most]]
