"""The forms in which `lint` prints its findings."""

import json
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from revision.clients.lint.findings import Finding, on_one_line
from translation.text.spans import Edit, edited

SEVERITIES = {"failed": "error", "unsure": "warning", "question": "note"}


def as_text(findings: Sequence[Finding]) -> Iterator[str]:
    for each in findings:
        message = f"{SEVERITIES[each.remark.level]}: {_message(each)} [{each.remark.rule}]"
        yield f"{each.path}:{each.start.line}:{each.start.column}: {message}"


def as_json(findings: Sequence[Finding]) -> Iterator[str]:
    yield json.dumps(list(map(_record, findings)), ensure_ascii=False, indent=2)


def as_sarif(findings: Sequence[Finding]) -> Iterator[str]:
    rules = [{"id": rule} for rule in sorted({each.remark.rule for each in findings})]
    run = {
        "tool": {"driver": {"name": "Orikaeshi", "version": version("orikaeshi"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, findings)),
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    yield json.dumps(log, ensure_ascii=False, indent=2)


FORMATS: dict[str, Callable[[Sequence[Finding]], Iterator[str]]] = {"text": as_text, "json": as_json, "sarif": as_sarif}


def _message(finding: Finding) -> str:
    return on_one_line(finding.remark.message) + (f" ({finding.label})" if finding.label else "")


def _record(finding: Finding) -> dict[str, Any]:
    remark = finding.remark
    return {
        "file": finding.path,
        "line": finding.start.line,
        "column": finding.start.column,
        "end_line": finding.end.line,
        "end_column": finding.end.column,
        "severity": SEVERITIES[remark.level],
        "rule": remark.rule,
        "message": _message(finding),
        "words": remark.span.of(finding.sentence),
        "sentence": finding.sentence,
        "readings": [
            {"label": fix.label, "text": edited(finding.sentence, [Edit(fix.span, fix.new)])} for fix in remark.fixes
        ],
    }


def _result(finding: Finding) -> dict[str, Any]:
    path = Path(finding.path)
    place: dict[str, Any] = {
        "artifactLocation": {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())}
    }
    if not finding.label:
        (line, column), (end_line, end_column) = finding.start, finding.end
        place["region"] = {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}
    return {
        "ruleId": finding.remark.rule,
        "level": SEVERITIES[finding.remark.level],
        "message": {"text": _message(finding)},
        "locations": [{"physicalLocation": place}],
    }
