"""An analysis as plain text, for a terminal."""

import re

from detection.analysis import Analysis, Part
from translation.text.spans import Span, runs

LABELS = {"passed": "ok   ", "failed": "CHECK", "unchecked": "-    "}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey them


def printout(analysis: Analysis) -> str:
    flagged = [Span(**stretch) for stretch in analysis["flagged"]]
    marked = "".join(f"⟦{piece}⟧" if is_flagged else piece for piece, is_flagged in runs(analysis["text"], flagged))
    if analysis["verdict"] == "unchecked":
        lines = [f"{LABELS['unchecked']}      {marked}"]
    else:
        lines = [
            f"{LABELS[analysis['verdict']]} {analysis['score']:.2f} {marked}",
            f"         → {analysis['translation']}",
            f"         ← {analysis['back_translation']}",
        ]
    if table := analysis.get("table"):
        lines += [f"  Subtrees ({len(table['subtrees'])} of {table['subtree_count']:,}), by confidence score"]
        lines += [_row(part, part["confidence"]) for part in table["subtrees"]]
        lines += ["  Partial translation, by C-measure", *(_row(part, part["c_measure"]) for part in analysis["parts"])]
        lines += ["  Check!"] if table["check"] else []
        for suspect in table["check"]:
            lines.append(_row(suspect["part"], suspect["part"]["c_measure"]))
            if reference := suspect["reference"]:
                lines.append(_row(reference, reference["c_measure"]) + "  (for reference)")
    return "\n".join(_CONTROLS.sub(" ", line) for line in lines)


def _row(part: Part, score: float) -> str:
    return f"      {score:.2f} {part['text']}  ←  {part['back_translation']}"
