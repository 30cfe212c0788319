"""Detection from end to end. Sentences go through each stage together, so that the engine gets large batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from detection.analysis import Analysis, summarise, tabulate
from detection.flagging import blamed_parts, score_in_place
from detection.inquiry import Inquiry, Unit
from detection.languages import JAPANESE, Language
from detection.measures.base import Measure, RoundTrip
from detection.search.budgeted import BudgetedSearch
from detection.search.strategy import Strategy
from detection.signature import Signature
from detection.syntax.tree import Subtree, Tree
from translation.engines.guidance import NO_CONTEXT
from translation.engines.translator import Translation, Translator
from translation.text.protected import Protector

SENTENCES_AT_ONCE = 64

Parser = Callable[[Sequence[str], Protector], list[Tree]]
# Cuts round trips into the slices in which they are measured, given each one's size. A server does other work between.
Slicer = Callable[[Sequence[RoundTrip], Callable[[RoundTrip], int]], Iterable[Sequence[RoundTrip]]]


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
        slicer: Slicer = lambda trips, size_of: [trips],
    ) -> None:
        self.source = source
        self.setting = measure.setting
        self._translator = translator
        self._protector = translator.protector
        self._measure = measure
        self._threshold = threshold
        self._target = target
        self._strategy = strategy or BudgetedSearch()
        self._is_chosen_search = strategy is not None  # it may refuse a tree, and runs for every failure
        self._parse = parse or source.parse
        self._slicer = slicer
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
        """Analyse the units, and yield the results in the order given."""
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
        # The parser keeps one core busy and the engine has the rest. Only this thread may use the translator's store.
        with ThreadPoolExecutor(1) as beside:
            parsing = beside.submit(self._parse, [inquiry.unit.text for inquiry in checkable], self._protector)
            for tree in parsing.result() if self._is_chosen_search else ():
                self._strategy.admit(tree)
            translated = self._translate([(inquiry, inquiry.unit.text) for inquiry in checkable])
        for inquiry, tree in zip(checkable, parsing.result(), strict=True):
            inquiry.tree = tree
        self._measure_trips([(each, each.tree, each.tree.whole) for each in checkable if each.tree], translated)
        self._in_slices(self._measure.settle, [inquiry.whole for inquiry in checkable])
        return inquiries

    def search(self, inquiries: Sequence[Inquiry], *, thorough: bool = False) -> Iterator[list[Inquiry]]:
        """Search in rounds, yielding the sentences that each round finishes.

        A measure that gives reasons needs no search for its underlines. For a table, a `thorough` search finds its best
        cover all the same, as the paper's measure always does.
        """
        while inquiries:
            wanted = {inquiry: self._next_subtrees(inquiry, thorough) for inquiry in inquiries}
            if finished := [inquiry for inquiry in inquiries if not wanted[inquiry]]:
                yield finished
            inquiries = [inquiry for inquiry in inquiries if wanted[inquiry]]
            tried = [(each, each.tree, subtree) for each in inquiries if each.tree for subtree in wanted[each]]
            self._measure_trips(tried, self._translate([(each, tree.text_of(part)) for each, tree, part in tried]))

    def report(self, inquiries: Sequence[Inquiry], *, with_table: bool = False) -> list[Analysis]:
        """Report what is known so far: after `begin` the verdict, and after `search` the underlines too."""
        checked = [inquiry for inquiry in inquiries if inquiry.tree]
        if with_table:
            self._in_slices(self._measure.settle, [trip for inquiry in checked for trip in inquiry.trips.values()])
        self._settle_covers(checked)
        analyses = [summarise(inquiry, self._measure, self.signature) for inquiry in inquiries]
        for inquiry, analysis in zip(inquiries, analyses, strict=True):
            if not (inquiry.tree or inquiry.unit.translation):
                analysis["translation"] = self._protector.without_engine(inquiry.unit.text, self._target)
            if with_table and inquiry.tree:
                analysis["table"] = tabulate(inquiry, analysis, self._measure, self._threshold)
        return analyses

    def _next_subtrees(self, inquiry: Inquiry, thorough: bool) -> list[Subtree]:
        # Our engine's fragments say nothing about another system's translation.
        if inquiry.tree is None or inquiry.unit.translation:
            return []
        if self._measure.gives_reasons:
            blamed = blamed_parts(inquiry.whole, self._threshold)
            if not (thorough or (blamed and self._is_chosen_search)):
                return []
            if wanted := [part for part in blamed if part not in inquiry.trips]:
                return wanted
        inquiry.rounds += 1
        return self._strategy.next_subtrees(inquiry.tree, inquiry.trips, inquiry.rounds - 1)

    def _translate(self, wanted: Sequence[tuple[Inquiry, str]]) -> list[tuple[str, str]]:
        """Return each text's translation and back translation, and count the segments for its sentence."""
        own = [(inquiry.unit, text) for inquiry, text in wanted if not inquiry.unit.translation]
        # A part goes alone, so that parts share requests and stored translations.
        contexts = [unit.context if text == unit.text else NO_CONTEXT for unit, text in own]
        forward = iter(self._translator.translate([text for _, text in own], self.source.tag, self._target, contexts))
        there = [Translation(each.unit.translation) if each.unit.translation else next(forward) for each, _ in wanted]
        backs = self._translator.translate([each.text for each in there], self._target, self.source.tag)
        for (inquiry, _), translation, back in zip(wanted, there, backs, strict=True):
            inquiry.segments += translation.segments + back.segments
        return [(translation.text, back.text) for translation, back in zip(there, backs, strict=True)]

    def _measure_trips(
        self, wanted: Sequence[tuple[Inquiry, Tree, Subtree]], translated: Sequence[tuple[str, str]]
    ) -> None:
        for (inquiry, tree, subtree), texts in zip(wanted, translated, strict=True):
            inquiry.trips[subtree] = RoundTrip(tree, subtree, tree.text_of(subtree), *texts)
        trips = [inquiry.trips[subtree] for inquiry, _, subtree in wanted]
        self._in_slices(self._measure.bound, trips)
        if wholes := [trip for trip in trips if trip.subtree == trip.tree.whole]:
            self._measure.review(wholes)
        for (inquiry, _, _), trip in zip(wanted, trips, strict=True):
            # Text left untranslated comes back perfectly, yet tells the reader nothing.
            if self.source.is_left_in(trip.translation, trip.text, self._target, self._protector):
                trip.score, trip.c_measure, trip.is_exact, trip.survival = 0.0, 0.0, True, ()
            if self._measure.gives_reasons and trip is not inquiry.whole:
                trip.score = score_in_place(trip, inquiry.whole, self._threshold)

    def _in_slices(self, score: Callable[[Sequence[RoundTrip]], None], trips: Sequence[RoundTrip]) -> None:
        for some in self._slicer(trips, lambda trip: len(trip.text)):
            score(some)

    def _settle_covers(self, inquiries: Sequence[Inquiry]) -> None:
        """Score exactly the parts of each best cover.

        A cover that is best by upper bounds, and whose own scores are exact, is best by exact scores too.
        """
        while inquiries:
            covers = {inquiry: [inquiry.trips[part] for part in inquiry.covers().best()] for inquiry in inquiries}
            inquiries = [inquiry for inquiry, cover in covers.items() if not all(trip.is_exact for trip in cover)]
            self._in_slices(self._measure.settle, [trip for inquiry in inquiries for trip in covers[inquiry]])
