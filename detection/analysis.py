"""The result for one sentence, as every interface reports it. Offsets are code points in its text."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from detection.cover import confidence
from detection.differences import lost_words
from detection.flagging import blamed_parts, failing_parts, overlap, phrases_of, reference_subtree
from detection.inquiry import Inquiry
from detection.measures.base import Measure, RoundTrip
from detection.measures.opinion import Opinion
from detection.measures.reasons import Finding, Reason
from detection.questions.assumptions import assumptions_in
from detection.questions.finder import questions_in
from detection.questions.question import Assumption, Question
from detection.signature import Signature
from detection.syntax.tree import Phrase, Subtree
from detection.verdicts import Verdict
from translation.text.spans import Span, merged, trimmed, without

# Of the shape of an analysis. Raise it when that changes, and migrate the analyses that the site has stored.
VERSION = 2


class Stretch(TypedDict):
    start: int
    end: int


class Underline(Stretch):
    reasons: list[Reason]  # the paper's measure gives none


class Part(TypedDict):
    text: str
    translation: str
    back_translation: str
    c_measure: float
    score: float
    verdict: Verdict
    confidence: float
    phrases: list[int]  # indexes into the table's `tree`, which is in sentence order


class TreeNode(TypedDict):
    text: str
    head: int | None
    verdict: Verdict  # the sentence's own if the phrase is underlined, and otherwise `passed`


class Suspect(TypedDict):
    part: Part
    reference: Part | None


class SubtreeTable(TypedDict):
    """Figure 1's other blocks, and the tree that its rows refer to."""

    subtrees: list[Part]
    subtree_count: int  # all that the sentence has, translated or not
    check: list[Suspect]
    tree: list[TreeNode]


class Analysis(TypedDict):
    version: int
    text: str
    translation: str
    back_translation: str
    verdict: Verdict
    c_measure: float
    score: float
    reasons: list[Reason]
    flagged: list[Underline]
    lost: list[Stretch]  # words that did not come back, even as a synonym, whatever the verdict
    questions: list[Question]  # what the source leaves open, whatever the verdict
    assumptions: list[Assumption]  # what the translation supplied by itself
    parts: list[Part]
    cover_score: float
    engine_segments: int
    signature: str
    table: NotRequired[SubtreeTable]
    opinion: NotRequired[Opinion]  # if a chat model is the measure


# JSON readers lose the digits of a larger count.
MAX_COUNT = 2**53


def unchecked(text: str, translation: str, *, back_translation: str, score: float) -> Analysis:
    """Return the result for a sentence that has made no round trip."""
    return Analysis(
        version=VERSION,
        text=text,
        translation=translation,
        back_translation=back_translation,
        verdict="unchecked",
        c_measure=score,
        score=score,
        reasons=[],
        flagged=[],
        lost=[],
        questions=[],
        assumptions=[],
        parts=[],
        cover_score=score,
        engine_segments=0,
        signature="",
    )


def summarise(inquiry: Inquiry, measure: Measure, signature: Signature) -> Analysis:
    text, tree, threshold = inquiry.unit.text, inquiry.tree, signature.threshold
    analysis = unchecked(text, inquiry.unit.translation or text, back_translation=text, score=1.0)
    analysis["engine_segments"], analysis["signature"] = inquiry.segments, str(signature)
    if tree is None:
        return analysis
    whole, cover = inquiry.whole, inquiry.cover()
    analysis["translation"], analysis["back_translation"] = whole.translation, whole.back_translation
    analysis["c_measure"], analysis["score"] = _c_measure(whole), whole.score
    analysis["parts"] = [_part(inquiry.trips[part], measure, threshold) for part in cover]
    analysis["cover_score"] = round(sum(part["confidence"] for part in analysis["parts"]), 6)
    # The paper judges by the cover, so its measure can flag a part of a sentence that scores well as a whole.
    if whole.score < threshold or not measure.gives_reasons:
        analysis["reasons"] = _reasons(whole.findings)
        analysis["flagged"] = _underlines(inquiry, measure, threshold)
    verdict = measure.verdict(whole.score, threshold)
    analysis["verdict"] = "failed" if verdict == "passed" and analysis["flagged"] else verdict
    if whole.opinion is not None:
        analysis["opinion"] = whole.opinion
    analysis["lost"] = [Stretch(start=start, end=end) for start, end in lost_words(whole, measure.setting)]
    analysis["questions"] = questions_in(tree, signature.source)
    analysis["assumptions"] = assumptions_in(tree, whole.translation, signature.source, signature.target)
    return analysis


def tabulate(inquiry: Inquiry, analysis: Analysis, measure: Measure, threshold: float) -> SubtreeTable:
    tree, scores = inquiry.tree, inquiry.scores
    assert tree is not None

    def suspect(part: Subtree) -> Suspect:
        reference = reference_subtree(part, scores, threshold)
        return Suspect(part=rows[part], reference=rows[reference] if reference else None)

    def node(phrase: Phrase) -> TreeNode:
        is_underlined = any(overlap(phrase.span, Span(each["start"], each["end"])) for each in analysis["flagged"])
        verdict = analysis["verdict"] if is_underlined else "passed"
        return TreeNode(text=phrase.span.of(inquiry.unit.text), head=phrase.head, verdict=verdict)

    rows = {subtree: _part(trip, measure, threshold) for subtree, trip in inquiry.trips.items()}
    return SubtreeTable(
        subtrees=sorted(rows.values(), key=lambda row: (-row["confidence"], row["phrases"][0], len(row["phrases"]))),
        subtree_count=min(tree.count_subtrees(), MAX_COUNT),
        check=[suspect(part) for part in _suspects(inquiry, measure, threshold)],
        tree=list(map(node, tree.in_sentence_order().phrases)),
    )


def _suspects(inquiry: Inquiry, measure: Measure, threshold: float) -> list[Subtree]:
    if not measure.gives_reasons or inquiry.unit.translation:
        return failing_parts(inquiry.cover(), inquiry.scores, threshold)
    return [part for part in blamed_parts(inquiry.whole, threshold) if part in inquiry.trips]


def _underlines(inquiry: Inquiry, measure: Measure, threshold: float) -> list[Underline]:
    text, whole = inquiry.unit.text, inquiry.whole
    if not measure.gives_reasons:
        blamed, failing = [], whole.tree.spans(sum(_suspects(inquiry, measure, threshold)))
    else:
        # Without a parser the one phrase is the whole sentence, so the words themselves say more.
        if inquiry.unit.translation or not whole.tree.is_parsed:
            blamed = [(finding.span, finding) for finding in whole.findings]
        else:
            blamed = [
                (span, each) for each in whole.findings for span in whole.tree.spans(phrases_of(each, whole.tree))
            ]
        failing = merged(span for span, _ in blamed)

    def underline(piece: Span) -> Underline:
        reasons = _reasons(finding for span, finding in blamed if overlap(span, piece))
        return Underline(start=piece.start, end=piece.end, reasons=reasons)

    protected = measure.setting.protector.find(text)
    pieces = [trimmed(text, piece) for span in failing for piece in without(span, protected)]
    worded = [piece for piece in pieces if any(map(str.isalnum, piece.of(text)))]
    # A sign such as % is a word too, and may be all that is blamed.
    return list(map(underline, worded or (pieces if blamed else [])))


def _reasons(findings: Iterable[Finding]) -> list[Reason]:
    return [Reason(code=code, word=word) for code, word in dict.fromkeys(finding[:2] for finding in findings)]


def _c_measure(trip: RoundTrip) -> float:
    return trip.score if trip.c_measure is None else trip.c_measure


def _part(trip: RoundTrip, measure: Measure, threshold: float) -> Part:
    if not trip.is_exact:
        raise RuntimeError("A bound on a score must be settled before it is reported.")
    return Part(
        text=trip.text,
        translation=trip.translation,
        back_translation=trip.back_translation,
        c_measure=_c_measure(trip),
        score=trip.score,
        verdict=measure.verdict(trip.score, threshold),
        confidence=round(confidence(trip.tree, trip.subtree, trip.score), 9),
        phrases=trip.tree.places(trip.subtree),
    )
