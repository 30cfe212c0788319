"""A sentence's translations and scores, arranged for a page."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property

from revision.checks.setup import Setup
from revision.checks.shown_analysis import ShownAnalysis
from revision.projects import configuration
from revision.projects.models import Project, Sentence, Translation
from revision.projects.sentences import open_choices
from revision.projects.sentences.renditions import Rendition, joined_digests, rendition
from translation.text.spans import Span, merged, runs


@dataclass
class Result:
    now: Rendition
    setup: Setup
    is_stale: bool
    dismissed: Container[str]  # the questions that the team has called clear

    @property
    def is_known(self) -> bool:
        """Tell whether checking the sentence as it stands would send the engine nothing."""
        machine = self.now.machine
        return machine is not None and machine.origin == Translation.Origin.ENGINE and not self.is_stale

    @cached_property
    def round_trip(self) -> ShownAnalysis:
        assert self.now.machine is not None
        return ShownAnalysis.alone(
            self.now.machine.analysis,
            self.setup,
            asks=open_choices.is_asking(self.now),
            dismissed=self.dismissed,
            scope_id=self.now.sentence.document.scope_id,
        )


@dataclass
class QueueEntry:
    sentence: Sentence
    results: list[Result]

    @property
    def source_runs(self) -> list[tuple[str, bool]]:
        """Split the source into runs, with the underlines of every language that still counts."""
        counted = (each.now.machine for each in self.results if not each.now.correction or each.now.is_outdated)
        flagged = (Span(flag["start"], flag["end"]) for each in counted if each for flag in each.analysis["flagged"])
        return runs(self.sentence.text, merged(flagged))

    @property
    def seen(self) -> str:
        """Describe the row as it is shown, in the way that `BulkForm` reads."""
        sentence = self.sentence
        last_comment = max((each.pk for each in vars(sentence)["open_comments"]), default=0)
        digest = joined_digests(each.now.digest for each in self.results)
        return f"{sentence.pk}:{sentence.revision}:{digest}:{last_comment}"

    @property
    def open_questions(self) -> int:
        return max((len(each.round_trip.questions) for each in self.results if each.now.machine), default=0)

    @property
    def worst(self) -> Result:
        """Return the result in the language that gave the sentence its place in the queue."""

        def distance(result: Result) -> tuple[bool, bool]:
            machine, sentence = result.now.machine, self.sentence
            return (machine.verdict != sentence.verdict, machine.score != sentence.rank) if machine else (True, True)

        return min(self.results, key=distance)


def entries(project: Project, sentences: Iterable[Sentence]) -> list[QueueEntry]:
    setups = configuration.setups(project)
    digests = configuration.digests(setups)
    renditions = {sentence: [rendition(sentence, language) for language in setups] for sentence in sentences}
    dismissed = open_choices.dismissed_in(now for each in renditions.values() for now in each)

    def result(now: Rendition) -> Result:
        return Result(now, setups[now.language], now.is_stale(digests[now.language]), dismissed)

    return [QueueEntry(sentence, list(map(result, each))) for sentence, each in renditions.items()]
