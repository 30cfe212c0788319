"""Rewrites from end to end. Sentences go through each stage together, so that the engine gets large batches."""

from collections.abc import Sequence

from detection.analysis import Analysis
from detection.detector import Detector
from detection.languages import JAPANESE, English
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.candidate import Candidate
from detection.rewrites.consensus import add_consensus
from detection.rewrites.generators.proposals import AskChat
from detection.rewrites.original import Original
from detection.rewrites.other_languages.proposers import AcceptedProposer, EnglishProposer
from detection.rewrites.pairs import pairs
from detection.rewrites.proposer import Proposer
from detection.rewrites.ranking import finalists, offered
from detection.rewrites.screen import Screen
from detection.rewrites.suggestion import Suggestion
from detection.rewrites.trials import Trials
from translation.encoder import Encoder
from translation.engines.translator import Translator
from translation.text.spans import Span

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
        screen: Screen | None = None,
        accepted: Sequence[tuple[str, str]] = (),
        ask_chat: AskChat | None = None,
    ) -> None:
        """`accepted` holds the old and new text of edits that this writer took before.

        Without a `screen`, candidates are ranked by their round trips alone.
        """
        is_english = target.partition("-")[0] == "en"
        self._protector = translator.protector
        self._source = source = detector.source
        self._proposer: Proposer | AcceptedProposer
        if source is JAPANESE:
            self._proposer = Proposer(dictionary, classes, is_english=is_english, accepted=accepted, ask_chat=ask_chat)
        elif isinstance(source, English):
            self._proposer = EnglishProposer(source, dictionary, accepted, ask_chat)
        else:
            self._proposer = AcceptedProposer(accepted)
        self._is_screened = screen is not None
        self._trials = Trials(detector, translator, encoder, screen, target=target, is_english=is_english)

    def suggest(self, analyses: Sequence[Analysis], selection: Span | None = None) -> list[list[Suggestion]]:
        """Return each sentence's rewrites, best first, whatever its verdict. A `selection` limits what may change."""
        suggestions: list[list[Suggestion]] = [[] for _ in analyses]
        checked = [index for index, analysis in enumerate(analyses) if analysis["verdict"] != "unchecked"]
        for start in range(0, len(checked), SENTENCES_AT_ONCE):
            batch = checked[start : start + SENTENCES_AT_ONCE]
            trees = self._source.parse([analyses[index]["text"] for index in batch], self._protector)
            originals = [
                Original(analyses[index], tree, self._protector, selection)
                for index, tree in zip(batch, trees, strict=True)
            ]
            found = self._search(originals)
            for index, original in zip(batch, originals, strict=True):
                suggestions[index] = offered(_of(original, found))
        return suggestions

    def _search(self, originals: list[Original]) -> list[Candidate]:
        edits = self._proposer.propose(originals)
        tried = self._trials.translate({each: [it for it in edits[each] if each.admits(it.span)] for each in originals})
        tried += self._trials.translate({each: pairs(each.text, _of(each, tried)) for each in originals})
        for original in originals if self._is_screened else ():
            add_consensus(_of(original, tried))
        chosen = (finalists(_of(each, tried), is_screened=self._is_screened) for each in originals)
        return self._trials.check([candidate for own in chosen for candidate in own])


def _of(original: Original, candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.original is original]
