"""A study's results, as the page, the API and the command all give them. Shares run from 0 to 1; None is missing."""

from dataclasses import dataclass

from revision.statistics.estimates import Effect, Estimate, Prediction


@dataclass(frozen=True)
class Coverage:
    translations: int  # that are to be graded
    ungraded: int
    partly_graded: int
    raters: int
    excluded_raters: int
    participants: int
    dropouts: int
    withdrawals: int


@dataclass(frozen=True)
class GradeCount:
    value: int
    name: str
    count: int
    share: float | None


@dataclass(frozen=True)
class Group:
    """The originals, a condition, a project's revised sentences, or a system."""

    key: str
    label: str
    translations: int
    acceptable: Estimate
    mean_grade: float | None
    grades: list[GradeCount]  # best first
    meaning_lost: float | None  # of the judgements of changed sentences
    markup_errors: dict[str, float | None]  # of the grades that could have marked each; empty if nothing has tags


@dataclass(frozen=True)
class Subject:
    """A row of the paper's Table 2."""

    pseudonym: str
    acceptable: list[Estimate | None]  # in the order of the groups; None for a condition that they never met


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    difference: Effect  # in the share that is acceptable: second minus first
    adjusted_p: float | None
    between_shares: float | None  # the plain difference of the two groups' shares

    @property
    def is_adjusted(self) -> bool:
        """Tell whether the difference, as it is printed, is not simply that of the two shares."""
        estimated, plain = self.difference.value, self.between_shares
        return estimated is not None and plain is not None and abs(estimated - plain) >= 0.0005


@dataclass(frozen=True)
class Exclusion:
    rater: str
    reason: str
    is_by_checks: bool  # and not by the experimenter


@dataclass(frozen=True)
class Acceptability:
    groups: list[Group]
    comparisons: list[Comparison]


@dataclass(frozen=True)
class Effort:
    """Means for one sentence, in one condition."""

    condition: str
    label: str
    answers: int
    median_seconds: float | None
    seconds: Estimate  # the geometric mean
    time_ratio: Effect | None  # to the first condition
    attempts: float | None
    edits: float | None
    suggestions_seen: float | None
    suggestions_taken: float | None


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    prediction: Prediction


@dataclass(frozen=True)
class Results:
    name: str
    kind: str
    stage: str
    is_scripted: bool
    scale: str
    coverage: Coverage
    groups: list[Group]
    subjects: list[Subject]
    comparisons: list[Comparison]
    agreement: Estimate
    effort: list[Effort]
    measures: list[Measure]
    exclusions: list[Exclusion]
    with_excluded: Acceptability | None  # as it would be if every rater counted; None if nobody is excluded
