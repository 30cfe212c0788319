"""Designs to start from: the papers' protocols, each with where it departs from its paper, and three plain ones."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _

from revision.studies.models import Condition, Scale, Study


@dataclass(frozen=True)
class Preset:
    kind: str
    title: Any
    summary: Any
    design: dict[str, Any] = field(default_factory=dict)
    departures: tuple[Any, ...] = ()


_COUNTERBALANCED = _(
    "Counterbalanced, which the paper was not: it gives results for the same 100 sentences under both conditions."
    " Here a Latin square shows each participant each sentence once."
)
_OTHER_TOOLS = _("The sentences, the engine, the parser and the dictionaries are yours, not the paper's.")
_BLIND = _("Grading is blind and shuffled, with attention checks. The paper reports none of these.")
_MEANING = _("A revision that changes the meaning is not acceptable. The paper did not ask.")
_ONE_RATER = _("The paper gives one grade for each translation. Ask for more raters to measure their agreement.")
_GRADING = {"raters_an_item": 1, "check_every": 15}  # what the notes above assume
_UCHIMOTO = _GRADING | {"measure": "paper", "scale": Scale.FIVE, "is_within": True, "shows_target": False}
_UCHIMOTO_DEPARTURES = (_OTHER_TOOLS, _BLIND, _MEANING, _ONE_RATER)

PRESETS = {
    "revision": Preset(
        Study.Kind.REVISION,
        Study.Kind.REVISION.label,
        _("Participants revise sentences with and without help, and raters grade the translations."),
        {"conditions": Condition.values},
    ),
    "sample": Preset(
        Study.Kind.SAMPLE,
        Study.Kind.SAMPLE.label,
        _("Raters grade a sample of the sentences that your team revised, to show whether revising helps."),
    ),
    "systems": Preset(Study.Kind.SYSTEMS, Study.Kind.SYSTEMS.label, _("Raters grade translations from a table.")),
    "uchimoto-single": Preset(
        Study.Kind.REVISION,
        _("Uchimoto et al. 2006, 3.2: one subject"),
        _("One subject revises 100 sentences with underlines and the table."),
        _UCHIMOTO | {"conditions": [Condition.UNDERLINES], "slots": 1},
        (_("With no unaided condition, it cannot show that the help is what helped."), *_UCHIMOTO_DEPARTURES),
    ),
    "uchimoto-table-2": Preset(
        Study.Kind.REVISION,
        _("Uchimoto et al. 2006, 3.2: Table 2"),
        _("Four subjects revise 100 sentences, unaided and with underlines and the table."),
        _UCHIMOTO | {"conditions": [Condition.UNAIDED, Condition.UNDERLINES], "slots": 4},
        (_COUNTERBALANCED, *_UCHIMOTO_DEPARTURES),
    ),
    "uchimoto-rewrites": Preset(
        Study.Kind.REVISION,
        _("Uchimoto et al. 2006, 4.2: rewrites"),
        _("100 sentences are revised with underlines and the table, and with rewrites as well."),
        _UCHIMOTO | {"conditions": [Condition.UNDERLINES, Condition.REWRITES], "slots": 4},
        (_COUNTERBALANCED, _("The paper does not say how many subjects took part."), *_UCHIMOTO_DEPARTURES),
    ),
    "du": Preset(
        Study.Kind.SYSTEMS,
        _("Du et al. 2010, 5.3: four grades"),
        _("100 tagged segments from each system are graded Excellent, Good, Medium or Poor."),
        _GRADING | {"scale": Scale.FOUR},
        (_BLIND, _("Markup errors are marked while grading. The paper counted them separately."), _ONE_RATER),
    ),
}


def notes(study: Study) -> list[str]:
    """Say where the study departs from the paper whose protocol it started from."""
    preset = PRESETS[study.preset]
    found = list(map(str, preset.departures))
    changed = [_title(name) for name, value in preset.design.items() if getattr(study, name) != value]
    if found and changed:
        found.append(_("Changed from the preset: %(settings)s.") % {"settings": ", ".join(changed)})
    return found


def _title(setting: str) -> str:
    """Return the name that a setting has on the design's page."""
    titles = {"conditions": _("Conditions"), "is_within": _("Assignment")}
    return str(titles.get(setting) or Study._meta.get_field(setting).verbose_name)  # type: ignore[union-attr]
