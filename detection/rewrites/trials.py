"""Trying edits on the engine, cheapest test first, so that few need a whole round trip."""

from collections.abc import Iterable, Mapping, Sequence

from detection.detector import Detector
from detection.inquiry import Unit
from detection.rewrites.candidate import Candidate
from detection.rewrites.edit import Edit
from detection.rewrites.english import mentions
from detection.rewrites.guards import keeps_literals, keeps_manner
from detection.rewrites.original import Original
from detection.rewrites.screen import Screen
from translation.encoder import Encoder
from translation.engines.translator import Translator
from translation.text.scripts import letters_of
from translation.text.spans import Span

MOST_TRANSLATED = 14
# The least similarity to the original sentence, for a rewrite that no rule or glossary vouches for.
LEAST_CLOSENESS = {"synonym": 0.9, "definition": 0.85, "chat": 0.75}
LEAST_WORD_CLOSENESS = 0.75
SURE = 0.85  # an edit this confident needs no second opinion from the encoder
LEAST_LENGTH = 0.75  # a translation that is much shorter has lost something
# A rewrite that surprises the engine by this many nats more than the sentence does is not natural language.
MOST_ODDNESS = 9.0


class Trials:
    def __init__(
        self,
        detector: Detector,
        translator: Translator,
        encoder: Encoder | None,
        screen: Screen | None,
        *,
        target: str,
        is_english: bool,
    ) -> None:
        self._detector = detector
        self._translator = translator
        self._encoder = encoder
        self._screen = screen
        self._source = detector.source.tag
        self._target = target
        self._is_english = is_english

    def translate(self, edits: Mapping[Original, Iterable[Edit]]) -> list[Candidate]:
        """Translate the edits that keep what a rewrite must, and estimate what each gains."""
        candidates = [candidate for original, own in edits.items() for candidate in self._shortlist(original, own)]
        candidates = self._faithful(candidates)
        # The original too: the analysis may hold another system's translation, which any of ours differs from.
        texts = [text for each in candidates for text in (each.original.text, each.text)]
        translations = [each.text for each in self._translator.translate(texts, self._source, self._target)]
        for candidate, old, new in zip(candidates, translations[::2], translations[1::2], strict=True):
            candidate.translation = new
            candidate.is_changed = _letters(new) not in map(_letters, (old, candidate.original.analysis["translation"]))
        candidates = [each for each in candidates if self._confirms_sense(each) and not self._loses_content(each)]
        self._estimate_gains([each for each in candidates if each.is_changed])
        return candidates

    def check(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Give each candidate that reads naturally a round trip, and with it a score and a verdict."""
        candidates = self._natural(candidates)
        analyses = self._detector.report(self._detector.begin([Unit(candidate.text) for candidate in candidates]))
        for candidate, analysis in zip(candidates, analyses, strict=True):
            candidate.back_translation, candidate.verdict = analysis["back_translation"], analysis["verdict"]
            candidate.c_measure, candidate.score = analysis["c_measure"], analysis["score"]
        return [candidate for candidate in candidates if candidate.verdict != "unchecked"]

    def _shortlist(self, original: Original, edits: Iterable[Edit]) -> list[Candidate]:
        found: dict[str, Candidate] = {}
        for edit in sorted(edits, key=lambda edit: -edit.confidence - 0.1 * original.is_in_focus(edit.span)):
            text = edit.applied_to(original.text)
            if text != original.text and self._is_allowed(original, edit, text):
                found.setdefault(text, Candidate(original, edit, text))
        return list(found.values())[:MOST_TRANSLATED]

    def _is_allowed(self, original: Original, edit: Edit, text: str) -> bool:
        # The writer chose the wording of an accepted edit, whatever its manner.
        if self._source == "ja" and edit.origin != "accepted" and not keeps_manner(original.text, text):
            return False
        # A name's reading is the one Latin word that a rewrite may add.
        language = "" if edit.origin == "name" else self._source
        return keeps_literals(original.text, text, self._translator.protector, language)

    def _faithful(self, candidates: list[Candidate]) -> list[Candidate]:
        if not self._encoder:
            return candidates
        doubtful = [each for each in candidates if each.edit.origin in LEAST_CLOSENESS and each.edit.confidence < SURE]
        encodings = self._encoder.encode([text for each in doubtful for text in (each.original.text, each.text)])
        unfaithful = set()
        for candidate, old, new in zip(doubtful, encodings[::2], encodings[1::2], strict=True):
            edit = candidate.edit
            replaced = Span(edit.span.start, edit.span.start + len(edit.replacement))
            # One wrong word hardly moves a long sentence's vector, so a synonym is also compared in its place.
            is_off = edit.origin == "synonym" and old.of([edit.span])[0] @ new.of([replaced])[0] < LEAST_WORD_CLOSENESS
            if is_off or old.sentence @ new.sentence < LEAST_CLOSENESS[edit.origin]:
                unfaithful.add(candidate)
        return [candidate for candidate in candidates if candidate not in unfaithful]

    def _confirms_sense(self, candidate: Candidate) -> bool:
        glosses = candidate.edit.glosses
        return not (self._is_english and glosses) or mentions(candidate.translation, glosses)

    def _loses_content(self, candidate: Candidate) -> bool:
        text, translation = candidate.original.text, candidate.original.analysis["translation"]
        is_left = self._detector.source.is_left_in(translation, text, self._target, self._translator.protector)
        if is_left or candidate.is_vouched_for or candidate.edit.origin == "chat":
            return False
        # An engine that ran on and repeated itself is no standard of length.
        old, new = (set(each.casefold().split()) for each in (translation, candidate.translation))
        return len("".join(new)) < LEAST_LENGTH * len("".join(old))

    def _estimate_gains(self, candidates: Sequence[Candidate]) -> None:
        """Weigh each new translation against the original sentence, so that a rewrite gains nothing by saying less."""
        if not (self._screen and candidates):
            return
        old = {each: (each.original.text, each.original.analysis["translation"]) for each in candidates}
        new = {
            each: [(text, each.translation) for text in [each.original.text, *[each.text] * each.is_vouched_for]]
            for each in candidates
        }
        doubts = self._screen.doubts([*old.values(), *(pair for own in new.values() for pair in own)])
        for candidate in candidates:
            candidate.gain = doubts[old[candidate]].total - min(doubts[pair].total for pair in new[candidate])

    def _natural(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        doubtful = [each for each in candidates if not each.is_vouched_for]
        if not (self._screen and doubtful):
            return list(candidates)
        pairs = {each: [(text, each.translation) for text in (each.original.text, each.text)] for each in doubtful}
        doubts = self._screen.doubts([pair for own in pairs.values() for pair in own])
        odd = {each for each, (old, new) in pairs.items() if doubts[new].surprise - doubts[old].surprise > MOST_ODDNESS}
        return [candidate for candidate in candidates if candidate not in odd]


def _letters(text: str) -> str:
    return letters_of(text.casefold())
