"""Rewrites from end to end. Sentences go through each stage together, so that the engine gets large batches."""

from collections.abc import Sequence

from detection.analysis import Analysis
from detection.detector import Detector
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.generators.proposals import AskChat
from detection.rewrites.passage import Passage
from detection.rewrites.proposer import Proposer
from detection.rewrites.ranking import offered
from detection.rewrites.suggestion import Suggestion
from detection.rewrites.trials import Trials
from detection.syntax import japanese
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
        self._proposer = Proposer(
            translator, dictionary, classes, is_english=is_english, accepted=accepted, ask_chat=ask_chat
        )
        self._trials = Trials(detector, translator, encoder, target=target, is_english=is_english)

    def suggest(self, analyses: Sequence[Analysis]) -> list[list[Suggestion]]:
        """For each sentence, best first. A sentence with no underline has none."""
        suggestions: list[list[Suggestion]] = [[] for _ in analyses]
        underlined = [index for index, analysis in enumerate(analyses) if analysis["flagged"]]
        for start in range(0, len(underlined), SENTENCES_AT_ONCE):
            batch = underlined[start : start + SENTENCES_AT_ONCE]
            trees = japanese.parse([analyses[index]["text"] for index in batch], self._protector)
            passages = [
                Passage(analyses[index], tree, self._protector) for index, tree in zip(batch, trees, strict=True)
            ]
            improved = self._trials.run(self._proposer.propose(passages))
            for index, passage in zip(batch, passages, strict=True):
                suggestions[index] = offered(passage, improved[passage])
        return suggestions
