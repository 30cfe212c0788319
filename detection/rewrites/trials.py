"""Trying edits on the engine, cheapest test first, so that few need a whole round trip."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from detection.detector import SOURCE, Detector
from detection.inquiry import Unit
from detection.rewrites.edit import Edit
from detection.rewrites.english import mentions
from detection.rewrites.guards import keeps_literals
from detection.rewrites.passage import Passage
from translation.encoder import Encoder
from translation.engines.translator import Translator

MOST_TRANSLATED = 24
MOST_ROUND_TRIPS = 12
# The least similarity to the original for a rewrite that no rule or glossary vouches for.
LEAST_CLOSENESS = {"synonym": 0.8, "definition": 0.8, "back_translation": 0.9, "chat": 0.75}


@dataclass(eq=False)
class Candidate:
    passage: Passage
    edit: Edit
    text: str
    closeness: float = 1.0  # to the original sentence
    translation: str = ""
    gain: float = 0.0  # how much nearer to the original sentence its translation is than the old one
    back_translation: str = ""
    c_measure: float = 0.0
    score: float = 0.0


class Trials:
    def __init__(
        self, detector: Detector, translator: Translator, encoder: Encoder | None, *, target: str, is_english: bool
    ) -> None:
        self._detector = detector
        self._translator = translator
        self._encoder = encoder
        self._target = target
        self._is_english = is_english

    def run(self, edits: Mapping[Passage, Sequence[Edit]]) -> dict[Passage, list[Candidate]]:
        """The candidates that keep the meaning, change the translation and beat the original."""
        improved: dict[Passage, list[Candidate]] = {passage: [] for passage in edits}
        for candidate in self._try(
            {passage: [edit for edit in each if not edit.choice] for passage, each in edits.items()}
        ):
            improved[candidate.passage].append(candidate)
        # If the likeliest subject changes nothing, the engine has guessed it, and there is nothing to ask.
        open_questions = {
            passage: [
                edit for edit in each if edit.choice and edit.origin in {c.edit.origin for c in improved[passage]}
            ]
            for passage, each in edits.items()
        }
        for candidate in self._try(open_questions):
            improved[candidate.passage].append(candidate)
        return improved

    def _try(self, edits: Mapping[Passage, Sequence[Edit]]) -> list[Candidate]:
        candidates = [candidate for passage, each in edits.items() for candidate in self._shortlist(passage, each)]
        candidates = self._translated(self._faithful(candidates))
        candidates = [
            candidate
            for passage in edits
            for candidate in sorted((c for c in candidates if c.passage is passage), key=lambda c: -c.gain)[
                :MOST_ROUND_TRIPS
            ]
        ]
        analyses = self._detector.report(self._detector.begin([Unit(candidate.text) for candidate in candidates]))
        for candidate, analysis in zip(candidates, analyses, strict=True):
            candidate.back_translation = analysis["back_translation"]
            candidate.c_measure, candidate.score = analysis["c_measure"], analysis["score"]
        return [candidate for candidate in candidates if candidate.score > candidate.passage.analysis["score"]]

    def _shortlist(self, passage: Passage, edits: Iterable[Edit]) -> list[Candidate]:
        found: dict[str, Candidate] = {}
        for edit in sorted(edits, key=lambda edit: -edit.confidence - 0.3 * bool(passage.underlines_near(edit.span))):
            text = edit.applied_to(passage.text)
            if text != passage.text and keeps_literals(passage.text, text, self._translator.protector):
                found.setdefault(text, Candidate(passage, edit, text))
        return list(found.values())[:MOST_TRANSLATED]

    def _faithful(self, candidates: list[Candidate]) -> list[Candidate]:
        doubtful = [c for c in candidates if c.edit.origin in LEAST_CLOSENESS and c.edit.confidence < 1]
        for candidate, closeness in zip(
            doubtful, self._similarities([(c.passage.text, c.text) for c in doubtful]), strict=False
        ):
            candidate.closeness = closeness
        return [c for c in candidates if c.closeness >= LEAST_CLOSENESS.get(c.edit.origin, 0)]

    def _translated(self, candidates: list[Candidate]) -> list[Candidate]:
        translations = self._translator.translate([candidate.text for candidate in candidates], SOURCE, self._target)
        for candidate, translation in zip(candidates, translations, strict=True):
            candidate.translation = translation.text
        changed = [candidate for candidate in candidates if self._is_new(candidate)]
        new = self._similarities([(c.passage.text, c.translation) for c in changed])
        old = self._similarities([(c.passage.text, c.passage.analysis["translation"]) for c in changed])
        for candidate, after, before in zip(changed, new, old, strict=False):
            candidate.gain = after - before
        return changed

    def _is_new(self, candidate: Candidate) -> bool:
        old, glosses = candidate.passage.analysis["translation"], candidate.edit.glosses
        if self._is_english and glosses and not mentions(candidate.translation, glosses):
            return False
        return _letters(candidate.translation) != _letters(old)

    def _similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Empty without the encoder."""
        if not self._encoder or not pairs:
            return []
        vectors = self._encoder.sentence_vectors([text for pair in pairs for text in pair])
        return (vectors[::2] * vectors[1::2]).sum(axis=1).tolist()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
