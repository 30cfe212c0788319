"""Detection from end to end. Sentences go through each stage together, so that the engine gets large batches."""

from collections.abc import Callable, Iterator, Sequence

from detection.analysis import Analysis, summarise, tabulate
from detection.inquiry import Inquiry, Unit
from detection.languages import JAPANESE, Language
from detection.measures.base import Measure, RoundTrip
from detection.search.budgeted import BudgetedSearch
from detection.search.focused import next_around_findings
from detection.search.strategy import Strategy
from detection.signature import Signature
from detection.syntax.tree import Subtree, Tree
from translation.engines.translator import Translator
from translation.text.protected import Protector

SENTENCES_AT_ONCE = 64

Parser = Callable[[Sequence[str], Protector], list[Tree]]


class Detector:
    def __init__(
        self,
        translator: Translator,
        measure: Measure,
        *,
        threshold: float,
        target: str = "en",
        strategy: Strategy | None = None,
        source: Language = JAPANESE,
        parse: Parser | None = None,
    ) -> None:
        self.source = source
        self._translator = translator
        self._protector = translator.protector
        self._measure = measure
        self._threshold = threshold
        self._target = target
        self._strategy = strategy or BudgetedSearch()
        self._searches_every_failure = strategy is not None
        self._parse = parse or source.parse
        engine = translator.engine
        self.signature = Signature(
            engine=f"{engine.signature(source.tag, target)},{engine.signature(target, source.tag)}",
            source=source.tag,
            target=target,
            measure=measure.name,
            models=measure.models,
            threshold=threshold,
            search=self._strategy.signature,
            terms=self._protector.signature,
        )

    def analyze(self, units: Sequence[Unit], *, with_table: bool = False) -> Iterator[Analysis]:
        """In the order given."""
        for start in range(0, len(units), SENTENCES_AT_ONCE):
            inquiries = self.begin(units[start : start + SENTENCES_AT_ONCE])
            for _ in self.search(inquiries, thorough=with_table):
                pass
            yield from self.report(inquiries, with_table=with_table)

    def begin(self, units: Sequence[Unit]) -> list[Inquiry]:
        """Give each sentence its verdict, for one round trip."""
        inquiries = [Inquiry(unit) for unit in units]
        checkable = [
            inquiry for inquiry in inquiries if self.source.can_check(self._protector.prose(inquiry.unit.text))
        ]
        trees = self._parse([inquiry.unit.text for inquiry in checkable], self._protector)
        for inquiry, tree in zip(checkable, trees, strict=True):
            inquiry.tree = tree
            self._strategy.admit(tree)
        self._try([(inquiry, tree, tree.whole) for inquiry, tree in zip(checkable, trees, strict=True)])
        self._measure.settle([trip for inquiry in checkable for trip in inquiry.trips.values()])
        return inquiries

    def search(self, inquiries: Sequence[Inquiry], *, thorough: bool = False) -> Iterator[list[Inquiry]]:
        """Search in rounds, yielding the sentences that each round finishes.

        The meaning measure leaves a sentence that passes alone, and in one that fails tries only what decides the
        underlines. For a table, a `thorough` search goes on to the best cover, as the paper's measure always does.
        """
        while inquiries:
            wanted = {inquiry: self._next_subtrees(inquiry, thorough) for inquiry in inquiries}
            if finished := [inquiry for inquiry in inquiries if not wanted[inquiry]]:
                yield finished
            inquiries = [inquiry for inquiry in inquiries if wanted[inquiry]]
            self._try([(each, each.tree, subtree) for each in inquiries if each.tree for subtree in wanted[each]])

    def report(self, inquiries: Sequence[Inquiry], *, with_table: bool = False) -> list[Analysis]:
        """What is known so far: after `begin` the verdict, and after `search` the underlines too."""
        checked = [inquiry for inquiry in inquiries if inquiry.tree]
        if with_table:
            self._measure.settle([trip for inquiry in checked for trip in inquiry.trips.values()])
        self._settle_covers(checked)
        analyses = [summarise(inquiry, self._measure, self.signature) for inquiry in inquiries]
        for inquiry, analysis in zip(inquiries, analyses, strict=True):
            if with_table and inquiry.tree:
                analysis["table"] = tabulate(inquiry, analysis, self._measure, self._threshold)
        return analyses

    def _next_subtrees(self, inquiry: Inquiry, thorough: bool) -> list[Subtree]:
        # Our engine's fragments say nothing about another system's translation.
        if inquiry.tree is None or inquiry.unit.translation:
            return []
        if self._measure.gives_reasons:
            has_failed = inquiry.whole.score < self._threshold
            if has_failed and (wanted := next_around_findings(inquiry, self._threshold)):
                return wanted
            if not (thorough or (has_failed and self._searches_every_failure)):
                return []
        inquiry.rounds += 1
        return self._strategy.next_subtrees(inquiry.tree, inquiry.trips, inquiry.rounds - 1)

    def _try(self, wanted: Sequence[tuple[Inquiry, Tree, Subtree]]) -> None:
        texts = [tree.text_of(subtree) for _, tree, subtree in wanted]
        own = [text for (inquiry, _, _), text in zip(wanted, texts, strict=True) if not inquiry.unit.translation]
        forward = iter(self._translator.translate(own, self.source.tag, self._target))
        translations = []
        for inquiry, _, _ in wanted:
            if inquiry.unit.translation:
                translations.append(inquiry.unit.translation)
            else:
                translation = next(forward)
                translations.append(translation.text)
                inquiry.segments += translation.segments
        backs = self._translator.translate(translations, self._target, self.source.tag)

        trips = []
        for (inquiry, tree, subtree), text, there, back in zip(wanted, texts, translations, backs, strict=True):
            inquiry.segments += back.segments
            inquiry.trips[subtree] = trip = RoundTrip(tree, subtree, text, there, back.text)
            trips.append(trip)
        self._measure.bound(trips)
        for trip in trips:
            # Text left untranslated comes back perfectly, yet tells the reader nothing.
            if self.source.is_left_in(trip.translation, trip.text, self._target, self._protector):
                trip.score, trip.is_exact, trip.survival = 0.0, True, ()

    def _settle_covers(self, inquiries: Sequence[Inquiry]) -> None:
        """A cover that is best by upper bounds, and whose own scores are exact, is best by exact scores too."""
        while inquiries:
            covers = {inquiry: [inquiry.trips[part] for part in inquiry.covers().best()] for inquiry in inquiries}
            inquiries = [inquiry for inquiry, cover in covers.items() if not all(trip.is_exact for trip in cover)]
            self._measure.settle([trip for inquiry in inquiries for trip in covers[inquiry]])
