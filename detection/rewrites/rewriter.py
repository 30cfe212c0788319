"""Rewrites from end to end. Sentences go through each stage together, so that the engine gets large batches."""

from collections.abc import Sequence

from detection.analysis import Analysis
from detection.detector import Detector
from detection.languages import JAPANESE, English
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.follow_ups import follow_ups
from detection.rewrites.generators.proposals import AskChat
from detection.rewrites.other_languages.proposers import AcceptedProposer, EnglishProposer
from detection.rewrites.passage import Passage
from detection.rewrites.proposer import Proposer
from detection.rewrites.ranking import offered
from detection.rewrites.suggestion import Suggestion
from detection.rewrites.trials import Candidate, Trials
from translation.encoder import Encoder
from translation.engines.translator import Translator

SENTENCES_AT_ONCE = 16


class Rewriter:
    def __init__(
        self,
        detector: Detector,
        translator: Translator,
        dictionary: Dictionary,
        classes: WordClasses,
        encoder: Encoder | None,
        *,
        target: str = "en",
        accepted: Sequence[tuple[str, str]] = (),
        ask_chat: AskChat | None = None,
    ) -> None:
        """`accepted` holds the old and new text of edits that this writer took before."""
        is_english = target.partition("-")[0] == "en"
        self._protector = translator.protector
        self._source = source = detector.source
        self._proposer: Proposer | AcceptedProposer
        if source is JAPANESE:
            self._proposer = Proposer(
                translator, dictionary, classes, is_english=is_english, accepted=accepted, ask_chat=ask_chat
            )
        elif isinstance(source, English):
            self._proposer = EnglishProposer(source, dictionary, accepted, ask_chat)
        else:
            self._proposer = AcceptedProposer(accepted)
        self._trials = Trials(detector, translator, encoder, target=target, is_english=is_english)

    def suggest(self, analyses: Sequence[Analysis]) -> list[list[Suggestion]]:
        """Return each sentence's rewrites, best first. A sentence with no underline has none."""
        suggestions: list[list[Suggestion]] = [[] for _ in analyses]
        underlined = [index for index, analysis in enumerate(analyses) if analysis["flagged"]]
        for start in range(0, len(underlined), SENTENCES_AT_ONCE):
            batch = underlined[start : start + SENTENCES_AT_ONCE]
            trees = self._source.parse([analyses[index]["text"] for index in batch], self._protector)
            passages = [
                Passage(analyses[index], tree, self._protector) for index, tree in zip(batch, trees, strict=True)
            ]
            tried = self._search(passages)
            for index, passage in zip(batch, passages, strict=True):
                suggestions[index] = offered(passage, _of(passage, tried))
        return suggestions

    def _search(self, passages: list[Passage]) -> list[Candidate]:
        edits = self._proposer.propose(passages)
        # Of a set of choices, only the likeliest is tried at first.
        tried = self._trials.run({each: [edit for edit in edits[each] if not edit.choice] for each in passages})
        further = {each: list(follow_ups(each.text, edits[each], _of(each, tried))) for each in passages}
        return tried + self._trials.run(further)


def _of(passage: Passage, candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.passage is passage]
