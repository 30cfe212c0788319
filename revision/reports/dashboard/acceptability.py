"""Before and after revision: by raters' grades, and apart from that by the automatic check."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from django.db.models import Avg, Count, F, IntegerField
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan
from django.utils.translation import gettext as _

from detection.verdicts import UNDERLINED
from revision.accounts.models import User
from revision.checks.setup import Setup
from revision.checks.wording import MEASURES
from revision.engines.templatetags.languages import language
from revision.projects.models import Project
from revision.reports.dashboard.figures import (
    AutomaticRow,
    AutomaticSection,
    Breakdown,
    Change,
    GradedRow,
    GradedSection,
    Passing,
)
from revision.reports.dashboard.outcomes import method_of
from revision.reports.dashboard.selection import Selection
from revision.reports.study.report import graders
from revision.statistics.estimates import share
from revision.studies.models import Output

GRADED_KEYS = {
    Breakdown.PROJECT: "output__study__project",
    Breakdown.ENGINE: "output__study__engine",
    Breakdown.LANGUAGE: "output__study__target",
    Breakdown.PERSON: "output__reviser",
    Breakdown.MONTH: "output__revised_at",
}


def automatic(selection: Selection, by: Breakdown) -> list[AutomaticSection]:
    has_unrevised = by not in (Breakdown.PERSON, Breakdown.MONTH)
    outcomes = selection.outcomes if has_unrevised else selection.outcomes.filter(revision__gt=0)
    revised = GreaterThan(F("revision"), 0)
    way = ("project__source", "language", "engine", "measure", "threshold")
    counted = outcomes.values_list(by.value, revised, "verdict_before", "verdict_after", "method", *way)
    current_method = cache(lambda *way: method_of(Setup(*way, glossary={})))  # type: ignore[misc]
    sections: dict[tuple[bool, str, float], dict[Any, Counter[Any]]] = defaultdict(lambda: defaultdict(Counter))
    for key, is_revised, before, after, method, *judged_by, count in counted.annotate(count=Count("*")):
        if is_revised or after:
            is_stale, (measure, threshold) = method != current_method(*judged_by), judged_by[-2:]
            sections[is_stale, measure, threshold][key][is_revised, before, after] += count

    def row(label: str, counts: Counter[Any]) -> AutomaticRow:
        paired = Counter({verdicts: count for verdicts, count in counts.items() if "" not in verdicts})
        revised = Counter({verdicts: count for verdicts, count in paired.items() if verdicts[0]})
        everything = _passing(paired) if has_unrevised else None
        return AutomaticRow(label, _passing(revised), everything, counts.total() - paired.total())

    return [
        AutomaticSection(
            _heading(measure, threshold, is_stale),
            measure,
            threshold,
            is_stale,
            [row(label, groups[key]) for key, label in _labels(by, groups).items()],
        )
        for (is_stale, measure, threshold), groups in sorted(sections.items())
    ]


def _heading(measure: str, threshold: float, is_stale: bool) -> str:
    if is_stale:
        heading = _("Stale, from an earlier engine or measure: %(measure)s, threshold %(threshold)s")
    else:
        heading = _("Automatic check: %(measure)s, threshold %(threshold)s")
    return heading % {"measure": MEASURES[measure], "threshold": f"{threshold:g}"}


def graded(selection: Selection, by: Breakdown) -> list[GradedSection]:
    """Sum up the raters' grades.

    A sentence that several rounds graded counts once, with the latest that graded both of its versions.
    """
    versions = selection.judgements.values_list(
        "output__study", "output__study__is_scripted", "output__study__scale", "output__item__sentence",
        "output__study__target", "output__version", GRADED_KEYS[by],
    ).annotate(share=Avg(Cast("is_acceptable", IntegerField())))  # fmt: skip
    halves: dict[Any, dict[str, float]] = defaultdict(dict)
    latest = {}
    for study, is_scripted, scale, sentence, target, version, key, accepted in sorted(versions, key=lambda row: row[0]):
        (pair := halves[study, sentence])[version] = accepted
        if len(pair) == 2:
            latest[is_scripted, scale, sentence, target] = f"{key:%Y-%m}" if by == Breakdown.MONTH else key, pair
    sections: dict[tuple[bool, str], dict[Any, list[dict[str, float]]]] = defaultdict(lambda: defaultdict(list))
    for (is_scripted, scale, *_sentence), (key, pair) in latest.items():
        sections[is_scripted, scale][key].append(pair)
    return [
        GradedSection(
            graders(scale, is_scripted),
            scale,
            is_scripted,
            [_graded_row(label, groups[key]) for key, label in _labels(by, groups).items()],
        )
        for (is_scripted, scale), groups in sorted(sections.items())
    ]


def _graded_row(label: str, pairs: list[dict[str, float]]) -> GradedRow:
    from revision.statistics import effects  # SciPy is slow to import

    before, after = ([pair[each] for pair in pairs] for each in (Output.Version.ORIGINAL, Output.Version.REVISED))
    change = effects.of_shares(effects.paired([late - early for early, late in zip(before, after, strict=True)]))
    return GradedRow(label, share(sum(before), len(pairs)), share(sum(after), len(pairs)), change)


def _passing(counts: Counter[Any]) -> Passing:
    if not (total := counts.total()):
        return Passing(0, None, None, [])

    def change(verdict: str) -> Change:
        before, after = (sum(count for key, count in counts.items() if key[when] == verdict) for when in (1, 2))
        return Change(verdict, before / total, after / total)

    passed = change("passed")
    return Passing(total, passed.before, passed.after, [change(verdict) for verdict in reversed(UNDERLINED)])


def _labels(by: Breakdown, keys: Collection[Any]) -> dict[Any, str]:
    """Return the label of each key, in the order to show them."""
    names: Mapping[Any, str]
    if by == Breakdown.PROJECT:
        names = dict(Project.objects.values_list("pk", "name"))
    elif by == Breakdown.PERSON:
        names = dict(User.objects.values_list("pk", "username"))
    else:
        names = {key: language(key) if by == Breakdown.LANGUAGE else key for key in keys}
    labels = {key: names.get(key) or _("Unknown") for key in keys}
    return dict(sorted(labels.items(), key=lambda each: each[1].casefold()))
