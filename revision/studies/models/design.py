"""What an experimenter decides before launch. The page's form and the API's fields are both made from these."""

import secrets
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from detection.measures.names import DEFAULT_MEASURE, MEANING
from revision.checks.setup import Setup

MOST_SEED = 2**31 - 1
MOST_OPENING_CHECKS = 10


class Condition(models.TextChoices):
    """The help that a participant gets. Each shows all that the one before it shows."""

    UNAIDED = "unaided", _("Unaided")
    BACK_TRANSLATION = "back_translation", _("Back translation only")
    UNDERLINES = "underlines", _("Underlines and table")
    REWRITES = "rewrites", _("With rewrites")

    def includes(self, other: "Condition") -> bool:
        return Condition.values.index(self) >= Condition.values.index(other)


class Scale(models.TextChoices):
    FIVE = "five", _("1 to 5, acceptable from 3")
    FOUR = "four", _("Excellent, Good, Medium, Poor; acceptable from Good")


ACCEPTABLE_FROM = 3  # on both scales, since Good is stored as 3
GRADE_NAMES: dict[str, dict[int, Any]] = {
    Scale.FIVE: {
        5: pgettext_lazy("1 to 5", "Very good"),
        4: pgettext_lazy("1 to 5", "Good"),
        3: pgettext_lazy("1 to 5", "Acceptable"),
        2: pgettext_lazy("1 to 5", "Poor"),
        1: pgettext_lazy("1 to 5", "Very poor"),
    },
    Scale.FOUR: {
        4: pgettext_lazy("four grades", "Excellent"),
        3: pgettext_lazy("four grades", "Good"),
        2: pgettext_lazy("four grades", "Medium"),
        1: pgettext_lazy("four grades", "Poor"),
    },
}


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def _count(label: Any, default: Any, least: int, most: int, hint: Any = "") -> Any:
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(label, default=default, validators=limits, help_text=hint)


def _code(label: Any) -> Any:
    return models.SlugField(
        label, max_length=40, blank=True, db_index=False, help_text=_("Left empty, launch makes one.")
    )


def _text(label: Any, hint: Any) -> Any:
    return models.TextField(label, blank=True, max_length=20_000, help_text=hint)


class Design(models.Model):
    preset = models.CharField(max_length=20, blank=True, help_text="The protocol that it started from.")
    seed = _count(_("Seed"), new_seed, 0, MOST_SEED, _("Decides the sample, the assignment and the shuffling."))
    is_scripted = models.BooleanField(
        _("Scripts take part, not people"), default=False, help_text=_("Every page and export then says so.")
    )

    engine = models.CharField(max_length=40, blank=True, help_text="Systems' outputs can be graded without one.")
    source = models.CharField(max_length=24, blank=True)
    target = models.CharField(max_length=24, blank=True)
    measure = models.CharField(_("Measure"), max_length=20, default=DEFAULT_MEASURE)
    threshold = models.FloatField(_("Threshold"), default=settings.ORIKAESHI_THRESHOLD)
    glossary = models.JSONField(default=dict, blank=True, help_text="A copy: each term's translation, or nothing.")

    conditions = models.JSONField(default=list, blank=True, help_text="In the order of `Condition`.")
    is_within = models.BooleanField(default=True, help_text="Each participant meets every condition, or only one.")
    shows_target = models.BooleanField(
        _("Show the translation too"),
        default=False,
        help_text=_("Otherwise participants see nothing of the target language, as in the paper."),
    )
    asks_questions = models.BooleanField(
        _("Ask about open choices"),
        default=False,
        help_text=_("With the underlines, participants are asked what an expression with two readings means."),
    )
    slots = _count(_("Participants"), 12, 1, 2000, _("A multiple of the number of conditions keeps them balanced."))
    most_attempts = _count(_("Checks allowed a sentence"), 10, 1, 50)
    idle_minutes = _count(
        _("Minutes until a dropout"), 60, 5, 43_200, _("After this long away, a newcomer may take the slot.")
    )
    consent = _text(_("Consent text"), _("Who runs the study, why, and whom to contact. What is recorded is added."))
    instructions = _text(_("Instructions"), _("Left empty, standard ones are shown in Japanese or English."))
    questions = models.JSONField(default=list, blank=True, help_text="Each has a `text`, and `choices` or none.")
    completion_code = _code(_("Completion code"))

    scale = models.CharField(_("Scale"), max_length=10, choices=Scale, default=Scale.FIVE)
    raters_an_item = _count(_("Raters for each translation"), 3, 1, 20)
    cards_a_rater = _count(_("Most translations for one rater"), 0, 0, 100_000, _("0 sets no limit."))
    check_every = _count(_("Translations for each attention check"), 15, 0, 1000, _("0 makes no checks."))
    failures_allowed = _count(
        _("Failed checks allowed"), 1, 0, 100, _("A rater who fails more is excluded, and others grade their share.")
    )
    rater_consent = _text(
        _("Raters' consent text"), _("Who runs the study, why, and whom to contact. What is recorded is added.")
    )
    rater_instructions = _text(_("Notes for raters"), _("Shown with the consent text and the scale."))
    rater_completion_code = _code(_("Raters' completion code"))

    class Meta:
        abstract = True

    @property
    def setup(self) -> Setup:
        return Setup(self.source, self.target, self.engine, self.measure, self.threshold, self.glossary)

    @property
    def scoring_setup(self) -> Setup:
        """Answers are scored by the meaning measure, whichever draws the underlines. It reports the C-measure too."""
        return replace(self.setup, measure=MEANING)

    @property
    def least_checks(self) -> int:
        """Return how many attention checks every rater meets, however few translations they grade.

        Checks ask for a low and a high grade in turn, so one who always gives the same grade fails one too many.
        """
        return min(2 * (self.failures_allowed + 1), MOST_OPENING_CHECKS) if self.check_every else 0

    @property
    def grade_names(self) -> dict[int, Any]:
        """Return the name of each grade by its stored value, best first."""
        return GRADE_NAMES[self.scale]


DESIGN_FIELDS = [field.name for field in Design._meta.fields]
