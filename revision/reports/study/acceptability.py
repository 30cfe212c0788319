"""How often each group's and each subject's translations were acceptable. Importing this loads SciPy."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from revision.reports.study.figures import GradeCount, Group, Subject
from revision.reports.study.graded import ORIGINAL, Graded
from revision.statistics import effects
from revision.statistics.effects import Observation
from revision.statistics.estimates import Estimate, mean_of, share
from revision.studies.grading.grades import markable_errors
from revision.studies.models import Condition, Output, Study
from translation.markup.errors import MarkupError


def groups(study: Study, rows: Sequence[Graded]) -> list[Group]:
    labels = _labels(study, rows)
    return [_group(study, key, label, [row for row in rows if row.group == key]) for key, label in labels.items()]


def subjects(rows: Sequence[Graded], keys: Sequence[str]) -> list[Subject]:
    """Work out each subject's shares, beside those of the originals of the sentences that they revised."""
    originals = {each.sentence: each.value for each in observations(rows, ORIGINAL)}
    cells: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row.subject:
            cells[row.subject][ORIGINAL] += [originals[row.sentence]] if row.sentence in originals else []
            cells[row.subject][row.group] += [row.acceptable] if row.verdicts else []
    return [
        Subject(name, [_share(cells[name][key]) if key in cells[name] else None for key in keys])
        for name in sorted(cells, key=lambda name: (len(name), name))
    ]


def observations(rows: Sequence[Graded], key: str) -> list[Observation]:
    return [Observation(row.subject, row.sentence, row.acceptable) for row in rows if row.group == key and row.verdicts]


def _labels(study: Study, rows: Sequence[Graded]) -> dict[str, str]:
    if study.kind == Study.Kind.SYSTEMS:
        return {row.group: row.group for row in rows}
    if study.kind == Study.Kind.SAMPLE:
        return {ORIGINAL: _("Before revision"), Output.Version.REVISED.value: _("After revision")}
    return {ORIGINAL: _("Original")} | {key: str(Condition(key).label) for key in study.conditions}


def _group(study: Study, key: str, label: str, rows: Sequence[Graded]) -> Group:
    verdicts, observed = [verdict for row in rows for verdict in row.verdicts], observations(rows, key)
    counts = Counter(verdict.grade for verdict in verdicts)
    has_subjects = any(row.subject for row in rows)
    return Group(
        key=key,
        label=label,
        translations=len(rows),
        acceptable=effects.crossed_share(observed) if has_subjects else _share([each.value for each in observed]),
        mean_grade=mean_of(row.grade for row in rows if row.verdicts),
        grades=[
            GradeCount(value, str(name), counts[value], counts[value] / len(verdicts) if verdicts else None)
            for value, name in study.grade_names.items()
        ],
        meaning_lost=mean_of(not each.kept_meaning for each in verdicts if each.kept_meaning is not None),
        markup_errors=_markup_errors(rows),
    )


def _markup_errors(rows: Sequence[Graded]) -> dict[str, float | None]:
    """Give each type of markup error as a share of the grades at which raters were asked about it."""
    marks: dict[MarkupError, list[bool]] = defaultdict(list)
    for row in rows:
        for verdict in row.verdicts:
            if verdict.markup_errors is not None:
                for kind in markable_errors(row.has_reference):
                    marks[kind].append(kind in verdict.markup_errors)
    return {kind.value: mean_of(marks[kind]) for kind in MarkupError} if marks else {}


def _share(values: Sequence[float]) -> Estimate:
    return share(sum(values), len(values))
