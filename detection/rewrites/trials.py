"""Trying edits on the engine, cheapest test first, so that few need a whole round trip."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from detection.detector import Detector
from detection.inquiry import Unit
from detection.rewrites.edit import Edit
from detection.rewrites.english import mentions
from detection.rewrites.guards import keeps_literals
from detection.rewrites.passage import Passage
from detection.verdicts import Verdict
from translation.encoder import Encoder
from translation.engines.translator import Translator
from translation.text.scripts import letters_of
from translation.text.spans import Span

MOST_TRANSLATED = 20
MOST_ROUND_TRIPS = 8
# The least similarity to the original sentence, for a rewrite that no rule or glossary vouches for.
LEAST_CLOSENESS = {"synonym": 0.9, "definition": 0.85, "gloss": 0.85, "back_translation": 0.9, "chat": 0.75}
LEAST_WORD_CLOSENESS = 0.75
SURE = 0.85  # an edit this confident needs no second opinion from the encoder
# A translation that is further from the original, or much shorter, has lost something.
LEAST_GAIN = -0.1
LEAST_LENGTH = 0.75
_FIGURATIVE = ("glossary", "headword", "gloss", "accepted", "chat")


@dataclass(eq=False)
class Candidate:
    passage: Passage
    edit: Edit
    text: str
    translation: str = ""
    gain: float = 0.0  # how much nearer to the original sentence its translation is than the old one
    back_translation: str = ""
    c_measure: float = 0.0
    score: float = 0.0
    verdict: Verdict = "unchecked"

    @property
    def beats_original(self) -> bool:
        return self.score > self.passage.analysis["score"]

    @property
    def merit(self) -> float:
        """Rank a candidate by its score, except that a mere comma comes after a rewording that does about as well."""
        return self.score + 2 * self.gain + 0.5 * self.edit.confidence - 0.1 * (self.edit.origin == "comma")


class Trials:
    def __init__(
        self, detector: Detector, translator: Translator, encoder: Encoder | None, *, target: str, is_english: bool
    ) -> None:
        self._detector = detector
        self._translator = translator
        self._encoder = encoder
        self._target = target
        self._is_english = is_english

    def run(self, edits: Mapping[Passage, Sequence[Edit]]) -> list[Candidate]:
        """Try the edits, and return those that keep the meaning and change the translation, with their scores."""
        candidates = [candidate for passage, own in edits.items() for candidate in self._shortlist(passage, own)]
        promising = sorted(self._translated(self._faithful(candidates)), key=lambda each: each.merit, reverse=True)
        chosen = [
            candidate
            for passage in edits
            for candidate in [each for each in promising if each.passage is passage][:MOST_ROUND_TRIPS]
        ]
        analyses = self._detector.report(self._detector.begin([Unit(candidate.text) for candidate in chosen]))
        for candidate, analysis in zip(chosen, analyses, strict=True):
            candidate.back_translation, candidate.verdict = analysis["back_translation"], analysis["verdict"]
            candidate.c_measure, candidate.score = analysis["c_measure"], analysis["score"]
        return [candidate for candidate in chosen if candidate.verdict != "unchecked"]

    def _shortlist(self, passage: Passage, edits: Iterable[Edit]) -> list[Candidate]:
        found: dict[str, Candidate] = {}
        for edit in sorted(edits, key=lambda edit: -edit.confidence - 0.5 * bool(passage.underlines_near(edit.span))):
            text = edit.applied_to(passage.text)
            if text != passage.text and keeps_literals(
                passage.text, text, self._translator.protector, self._detector.source.tag
            ):
                found.setdefault(text, Candidate(passage, edit, text))
        return list(found.values())[:MOST_TRANSLATED]

    def _faithful(self, candidates: list[Candidate]) -> list[Candidate]:
        if not self._encoder:
            return candidates
        doubtful = [each for each in candidates if each.edit.origin in LEAST_CLOSENESS and each.edit.confidence < SURE]
        encodings = self._encoder.encode([text for each in doubtful for text in (each.passage.text, each.text)])
        unfaithful = set()
        for candidate, old, new in zip(doubtful, encodings[::2], encodings[1::2], strict=True):
            edit = candidate.edit
            replaced = Span(edit.span.start, edit.span.start + len(edit.replacement))
            # One wrong word hardly moves a long sentence's vector, so a synonym is also compared in its place.
            is_off = edit.origin == "synonym" and old.of([edit.span])[0] @ new.of([replaced])[0] < LEAST_WORD_CLOSENESS
            if is_off or old.sentence @ new.sentence < LEAST_CLOSENESS[edit.origin]:
                unfaithful.add(candidate)
        return [candidate for candidate in candidates if candidate not in unfaithful]

    def _translated(self, candidates: list[Candidate]) -> list[Candidate]:
        # The original too: the analysis may hold another system's translation, which any of ours differs from.
        texts = [text for each in candidates for text in (each.passage.text, each.text)]
        translations = [
            each.text for each in self._translator.translate(texts, self._detector.source.tag, self._target)
        ]
        changed = []
        for candidate, old, new in zip(candidates, translations[::2], translations[1::2], strict=True):
            candidate.translation = new
            if _letters(new) not in map(_letters, (old, candidate.passage.analysis["translation"])):
                changed.append(candidate)
        confirmed = [each for each in changed if self._confirms_sense(each)]
        self._measure_gains(confirmed)
        return [each for each in confirmed if self._is_beyond_encoder(each) or not _loses_content(each)]

    def _is_beyond_encoder(self, candidate: Candidate) -> bool:
        """Tell whether the encoder cannot judge this candidate.

        It finds an idiom's literal translation, or text left untranslated, nearer than the right one.
        """
        text, old = candidate.passage.text, candidate.passage.analysis["translation"]
        is_left = self._detector.source.is_left_in(old, text, self._target, self._translator.protector)
        return candidate.edit.origin in _FIGURATIVE or is_left

    def _confirms_sense(self, candidate: Candidate) -> bool:
        glosses = candidate.edit.glosses
        return not (self._is_english and glosses) or mentions(candidate.translation, glosses)

    def _measure_gains(self, candidates: Sequence[Candidate]) -> None:
        if self._encoder:
            triples = [
                (each.passage.text, each.passage.analysis["translation"], each.translation) for each in candidates
            ]
            vectors = self._encoder.sentence_vectors([text for triple in triples for text in triple])
            gains = (vectors[::3] * (vectors[2::3] - vectors[1::3])).sum(axis=1)
            for candidate, gain in zip(candidates, gains.tolist(), strict=True):
                candidate.gain = max(gain, 0) if self._is_beyond_encoder(candidate) else gain


def _loses_content(candidate: Candidate) -> bool:
    # An engine that ran on and repeated itself is no standard of length.
    old, new = (
        set(text.casefold().split()) for text in (candidate.passage.analysis["translation"], candidate.translation)
    )
    return candidate.gain < LEAST_GAIN or len("".join(new)) < LEAST_LENGTH * len("".join(old))


def _letters(text: str) -> str:
    return letters_of(text.casefold())
