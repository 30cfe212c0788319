"""Before and after revision: by raters' grades, and apart from that by the automatic check."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Avg, Case, Count, Exists, F, IntegerField, OuterRef, Value, When
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan
from django.utils.translation import gettext as _

from detection.verdicts import UNDERLINED
from revision.accounts.models import User
from revision.checks.setup import Setup
from revision.checks.wording import MEASURES
from revision.engines.templatetags.languages import language
from revision.projects.models import Correction, Project, Target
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
CORRECTED, WAITING = "corrected", "waiting"


class Standing(NamedTuple):
    """What the automatic figures need to know of a sentence in one language."""

    is_revised: bool
    before: str  # empty if the original was not judged in the same way, or had nothing to check
    after: str
    set_aside: str | None  # why the queue shows no verdict for it: it is `corrected`, or `waiting` for analysis


def comparable(field: str) -> Case:
    """Read what an outcome says of the original, or null if that was judged in another way."""
    return Case(When(method_before=F("method"), then=F(field)))


def automatic(selection: Selection, by: Breakdown) -> list[AutomaticSection]:
    has_unrevised = by not in (Breakdown.PERSON, Breakdown.MONTH)
    outcomes = selection.outcomes if has_unrevised else selection.outcomes.filter(revision__gt=0)
    corrections = Correction.objects.filter(
        sentence=OuterRef("sentence"), language=OuterRef("language"), revision=OuterRef("revision"), is_latest=True
    ).exclude(text="")
    set_aside = Case(
        When(revision__lt=F("sentence__revision"), then=Value(WAITING)),
        When(Exists(corrections), then=Value(CORRECTED)),
    )
    counted = outcomes.values_list(
        "day" if by == Breakdown.MONTH else by.value,
        GreaterThan(F("revision"), 0), comparable("verdict_before"), "verdict_after", set_aside,
        "sentence__project", "language", "method", "measure", "threshold",
    ).annotate(count=Count("*"))  # fmt: skip
    methods = _current_methods(selection)
    sections: dict[tuple[bool, str, float], dict[Any, Counter[Standing]]] = defaultdict(lambda: defaultdict(Counter))
    for key, is_revised, before, after, aside, project, tag, method, measure, threshold, count in counted:
        if is_revised or after:
            groups = sections[method != methods.get((project, tag)), measure, threshold]
            groups[_group(by, key)][Standing(is_revised, before or "", after, aside)] += count

    def row(key: Any, label: str, counts: Counter[Standing]) -> AutomaticRow:
        paired = Counter({each: count for each, count in counts.items() if each.before and each.after})
        revised = Counter({each: count for each, count in paired.items() if each.is_revised})
        everything = _passing(paired) if has_unrevised else None
        unpaired = counts.total() - paired.total()
        return AutomaticRow(label, _passing(revised), everything, unpaired, _now(counts), _project_id(by, key))

    return [
        AutomaticSection(
            _heading(measure, threshold, is_stale),
            measure,
            threshold,
            is_stale,
            [row(key, label, groups[key]) for key, label in _labels(by, groups).items()],
        )
        for (is_stale, measure, threshold), groups in sorted(sections.items())
    ]


def project_labels() -> dict[int, str]:
    """Return each project's name, with its number if another has the same name, in the order of name and number."""
    projects = Project.objects.filter(deleted_at=None).values_list("pk", "name")
    names = dict(sorted(projects, key=lambda each: (each[1].casefold(), each[0])))
    uses = Counter(name.casefold() for name in names.values())
    return {key: f"{name} (#{key})" if uses[name.casefold()] > 1 else name for key, name in names.items()}


def _current_methods(selection: Selection) -> dict[tuple[int, str], str]:
    """Return how each project judges each of its languages now."""
    method = cache(lambda *way: method_of(Setup(*way, glossary={})))  # type: ignore[misc]
    targets = Target.objects.filter(project__in=selection.projects).values_list(
        "project", "project__source", "language", "engine", "project__measure", "project__threshold"
    )
    return {(project, tag): method(source, tag, *way) for project, source, tag, *way in targets}


def _now(counts: Counter[Standing]) -> dict[str, int]:
    found = dict.fromkeys(["passed", *reversed(UNDERLINED), CORRECTED, WAITING], 0)
    for each, count in counts.items():
        if each.after:
            found[each.set_aside or each.after] += count
    return found


def _group(by: Breakdown, key: Any) -> Any:
    return f"{key:%Y-%m}" if by == Breakdown.MONTH else key


def _project_id(by: Breakdown, key: Any) -> int | None:
    return key if by == Breakdown.PROJECT else None


def _heading(measure: str, threshold: float, is_stale: bool) -> str:
    if is_stale:
        heading = _("Stale, from an earlier engine, measure or threshold: %(measure)s, threshold %(threshold)s")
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
            latest[is_scripted, scale, sentence, target] = _group(by, key), pair
    sections: dict[tuple[bool, str], dict[Any, list[dict[str, float]]]] = defaultdict(lambda: defaultdict(list))
    for (is_scripted, scale, *_sentence), (key, pair) in latest.items():
        sections[is_scripted, scale][key].append(pair)
    return [
        GradedSection(
            graders(scale, is_scripted),
            scale,
            is_scripted,
            [_graded_row(label, groups[key], _project_id(by, key)) for key, label in _labels(by, groups).items()],
        )
        for (is_scripted, scale), groups in sorted(sections.items())
    ]


def _graded_row(label: str, pairs: list[dict[str, float]], project_id: int | None) -> GradedRow:
    from revision.statistics import effects  # SciPy is slow to import

    before, after = ([pair[each] for pair in pairs] for each in (Output.Version.ORIGINAL, Output.Version.REVISED))
    change = effects.of_shares(effects.paired([late - early for early, late in zip(before, after, strict=True)]))
    return GradedRow(label, share(sum(before), len(pairs)), share(sum(after), len(pairs)), change, project_id)


def _passing(counts: Counter[Standing]) -> Passing:
    if not (total := counts.total()):
        return Passing(0, None, None, [])

    def change(verdict: str) -> Change:
        before = sum(count for each, count in counts.items() if each.before == verdict)
        after = sum(count for each, count in counts.items() if each.after == verdict)
        return Change(verdict, before / total, after / total)

    passed = change("passed")
    return Passing(total, passed.before, passed.after, [change(verdict) for verdict in reversed(UNDERLINED)])


def _labels(by: Breakdown, keys: Collection[Any]) -> dict[Any, str]:
    """Return the label of each key, in the order to show them."""
    names: Mapping[Any, str]
    if by == Breakdown.PROJECT:
        names = project_labels()
    elif by == Breakdown.PERSON:
        names = dict(User.objects.values_list("pk", "username"))
    else:
        names = {key: language(key) if by == Breakdown.LANGUAGE else key for key in keys}
    labels = {key: names.get(key) or _("Unknown") for key in keys}
    if by == Breakdown.PROJECT:
        return {key: labels[key] for key in [*names, *labels] if key in labels}
    return dict(sorted(labels.items(), key=lambda each: each[1].casefold()))
