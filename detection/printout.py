"""An analysis as plain text, for a terminal."""

import re
from collections.abc import Iterator, Sequence

from detection.analysis import Analysis, Part
from detection.measures.reasons import SENTENCES, Reason
from detection.rewrites.suggestion import Suggestion
from translation.text.spans import Span, runs

LABELS = {"passed": "ok   ", "unsure": "maybe", "failed": "CHECK", "unchecked": "-    "}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey them


def printout(analysis: Analysis, suggestions: Sequence[Suggestion] = ()) -> str:
    flagged = [Span(stretch["start"], stretch["end"]) for stretch in analysis["flagged"]]
    marked = "".join(f"⟦{piece}⟧" if is_flagged else piece for piece, is_flagged in runs(analysis["text"], flagged))
    if analysis["verdict"] == "unchecked":
        lines = [f"{LABELS['unchecked']}      {marked}"]
    else:
        lines = [
            f"{LABELS[analysis['verdict']]} {analysis['score']:.2f} {marked}",
            f"         → {analysis['translation']}",
            f"         ← {analysis['back_translation']}",
            *(f"         ! {reason}" for reason in _worded(analysis["reasons"])),
        ]
        if lost := dict.fromkeys(analysis["text"][each["start"] : each["end"]] for each in analysis["lost"]):
            lines.append(f"         Did not come back: {', '.join(lost)}")
    opinion = analysis.get("opinion")
    for error in opinion["errors"] if opinion else ():
        lines.append(f"         ! {analysis['text'][error['start'] : error['end']]}: {error['explanation']['en']}")
    for question in analysis["questions"] + (opinion["questions"] if opinion else []):
        lines.append(
            f"         ? {analysis['text'][question['start'] : question['end']]}: {question['question']['en']}"
        )
        for reading in question["readings"]:
            lines.append(f"           {reading['label']['en']}: {reading['text']}")
            lines += [f"             → {reading['translation']}"] if "translation" in reading else []
    if assumed := [each["assumed"]["en"] for each in analysis["assumptions"]]:
        lines.append(f"         Read as: {', '.join(assumed)}")
    for suggestion in suggestions:
        lines += [f"  try {suggestion['score']:.2f} {suggestion['text']}", f"         → {suggestion['translation']}"]
        lines += ["         ! This still does not pass."] * (suggestion["verdict"] != "passed")
    if table := analysis.get("table"):
        lines += [f"  Subtrees ({len(table['subtrees'])} of {table['subtree_count']:,}), by confidence score"]
        lines += [_row(part, part["confidence"]) for part in table["subtrees"]]
        lines += ["  Partial translation, by score", *(_row(part, part["score"]) for part in analysis["parts"])]
        lines += ["  Check!"] if table["check"] else []
        for suspect in table["check"]:
            lines.append(_row(suspect["part"], suspect["part"]["score"]))
            if reference := suspect["reference"]:
                lines.append(_row(reference, reference["score"]) + "  (for reference)")
    return "\n".join(_CONTROLS.sub(" ", line) for line in lines)


def _worded(reasons: Sequence[Reason]) -> Iterator[str]:
    """Each kind of reason is given once, with all of its words."""
    for code in dict.fromkeys(reason["code"] for reason in reasons):
        words = ", ".join(reason["word"] for reason in reasons if reason["code"] == code and reason["word"])
        yield f"{words}: {SENTENCES[code]}" if words else SENTENCES[code]


def _row(part: Part, score: float) -> str:
    return f"      {score:.2f} {part['text']}  ←  {part['back_translation']}"
