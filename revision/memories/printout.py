"""Matches as the commands print them."""

from typing import Any

from translation.formats.tmx.segments import plain_text
from translation.memory.differences import differences
from translation.memory.search import Match

MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


def as_json(match: Match, *, markup: bool, details: bool, query: str | None = None) -> dict[str, Any]:
    source, target = (side.segment if markup else plain_text(side.segment) for side in (match.source, match.target))
    result: dict[str, Any] = {"source": source, "target": target, "score": match.score}
    if details:
        result |= {"unit": match.unit_id, "from": match.source.language, "to": match.target.language}
        if query is not None:
            result["differences"] = [piece._asdict() for piece in differences(query, plain_text(match.source.segment))]
    return result


def as_lines(match: Match, *, markup: bool, query: str | None = None) -> str:
    source, target, score = as_json(match, markup=markup, details=False).values()
    if query is not None and not markup:
        source = "".join(MARKS[kind].format(text) for kind, text in differences(query, source))
    return f"  {score:3}%  {source}  (unit {match.unit_id})\n        {target}"
