"""Bringing the analyses and rewrites that release 0.1.0 stored, which had no version, to the shape of version 2.

Scores, underlines and verdicts stay as they were. Several apps' migrations use this, so it must never change.
"""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import QuerySet

ROWS_AT_ONCE = 500

Stored = dict[str, Any]


def upgrade_rows(rows: QuerySet[Any], threshold: str, **fields: Callable[[Any, float], Any]) -> None:
    """Rewrite each of the fields with the function given for it. `threshold` is the lookup of a row's threshold."""
    keys, last = rows.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(keys.filter(pk__gt=last)[:ROWS_AT_ONCE]):
        stored = rows.filter(pk__range=(batch[0], last := batch[-1])).values("pk", threshold, *fields)
        for row in list(stored):
            changed = {name: upgrade(row[name], row[threshold]) for name, upgrade in fields.items() if row[name]}
            if changed:
                rows.model._base_manager.filter(pk=row["pk"]).update(**changed)


def analysis(old: Stored, threshold: float) -> Stored:
    new = {**old, "version": 2, "lost": old.get("lost", []), "parts": scored(old["parts"], threshold)}
    new |= {"questions": [], "assumptions": []}
    if table := old.get("table"):
        new["table"] = {
            **table,
            "subtrees": scored(table["subtrees"], threshold),
            "check": [
                {role: part and scored([part], threshold)[0] for role, part in suspect.items()}
                for suspect in table["check"]
            ],
            "tree": list(_nodes(old)),
        }
    return new


def scored(rows: list[Stored], threshold: float) -> list[Stored]:
    """Give parts or rewrites the verdict that their scores had, when there were only two."""
    return [{"verdict": "passed" if row["score"] >= threshold else "failed", **row} for row in rows]


def _nodes(old: Stored) -> Iterator[Stored]:
    end = 0
    for node in old["table"]["tree"]:
        start = old["text"].find(node["text"], end)
        end = start + len(node["text"])
        is_underlined = any(flag["start"] < end and start < flag["end"] for flag in old["flagged"])
        yield {"verdict": old["verdict"] if is_underlined else "passed", **node}
