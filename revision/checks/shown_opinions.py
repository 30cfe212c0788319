"""A second opinion, arranged for a page in the reader's language."""

from typing import Any

from detection.measures.opinion import Opinion
from detection.measures.registry import MEASURES
from detection.questions.question import Option, Wording, readings
from revision.checks.models import Check, CheckedSentence, SecondOpinion
from revision.checks.open_choices import worded
from revision.engines import catalog
from revision.jobs import lifecycle
from translation.text.message import Sentence
from translation.text.spans import Span


def panel(check: Check) -> dict[str, Any]:
    """Return what the page shows: a button until someone asks, and then each sentence that the model remarks on."""
    job = SecondOpinion.objects.filter(parent=check).first()
    opinions = {int(place): each for place, each in job.opinions.items() if any(each.values())} if job else {}
    rows = check.sentences.filter(position__in=opinions).defer("analysis")
    return {
        "check": check,
        "chat": catalog.judging_chat(check.scope),
        "is_measure": MEASURES[check.measure].asks_chat,
        "job": job,
        "problem": lifecycle.problem_of(job) if job else None,
        "remarks": [_remarks(row, opinions[row.position]) for row in rows],
    }


def _remarks(row: CheckedSentence, opinion: Opinion) -> dict[str, Any]:
    placed = Sentence(row.text, tuple(Span(*piece) for piece in row.pieces))

    def offer(wording: Any, label: Wording | None = None) -> dict[str, Any]:
        [edit] = readings(row.text, [Option("", "", Span(0, len(row.text)), wording["text"])])
        return {
            **wording,
            "label": worded(label) if label else "",
            "before": row.text[: edit["start"]],
            "replacement": edit["replacement"],
            "after": row.text[edit["end"] :],
            "in_message": placed.enclosing(Span(edit["start"], edit["end"])),
        }

    return {
        "row": row,
        "errors": [
            {**each, "quote": row.text[each["start"] : each["end"]], "explanation": worded(each["explanation"])}
            for each in opinion["errors"]
        ],
        "questions": [
            {
                "quote": row.text[each["start"] : each["end"]],
                "question": worded(each["question"]),
                "readings": [offer(reading, reading["label"]) for reading in each["readings"]],
            }
            for each in opinion["questions"]
        ],
        "rewrites": list(map(offer, opinion["rewrites"])),
    }
