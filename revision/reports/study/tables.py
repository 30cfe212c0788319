"""A study's data. Guests appear under their pseudonyms, and under nothing else."""

from collections.abc import Sequence
from functools import partial

from django.db.models import Case, F, Q, Value, When
from django.db.models.fields.json import KT
from django.utils.translation import gettext as _

from revision.reports.meanings import STATES, VERDICTS, VERSIONS, of_values
from revision.reports.tables import Column, ExportTable, or_missing, time
from revision.studies.models import Attempt, Condition, Guest, Study
from revision.studies.pages import wording


def tables(study: Study) -> list[ExportTable]:
    found = [_observations(study), _raters(study)]
    if study.kind == Study.Kind.REVISION:
        found += [_participants(study), _attempts(study)]
    common = [
        Column("study", "integer", Value(study.pk), _("The study's number.")),
        Column("scripted", "boolean", Value(study.is_scripted), _("Scripts took part, not people.")),
    ]
    return [ExportTable(each.name, [*common, *each.columns], each.rows, each.then_by) for each in found]


def _observations(study: Study) -> ExportTable:
    """Make a row for each grade of each translation, and one with no grade for a translation that has none."""
    grade, rater = "judgements__grade__", "judgements__grade__rater__"
    scale = of_values({value: f"{name} ({criterion})" for value, name, criterion in wording.scale(study)})
    counts = Case(
        When(Q(card=None) | Q(judgements=None) | Q(judgements__grade__rater__state=Guest.State.EXCLUDED), then=False),
        default=True,
    )
    errors = of_values({"none": _("The rater marked no error in the tags."), **wording.MARKUP_ERRORS})
    columns = [
        Column("output", "integer", "pk", _("One translation. It has a row for each rater, or one with no grade.")),
        Column("sentence", "integer", "item__number", _("The sentence's number in the design.")),
        Column("version", "text", "version", of_values(VERSIONS)),
        *_particular_columns(study),
        Column("original", "text", "item__text", _("The sentence before anyone revised it.")),
        Column("text", "text", "text", _("What was translated.")),
        Column("translation", "text", "translation", _("Its translation."), or_missing),
        Column("meaning_score", "number", "meaning_score", _("Automatic: the meaning measure, from 0 to 1.")),
        Column("c_measure", "number", "c_measure", _("Automatic: the C-measure, from 0 to 1.")),
        Column("card", "integer", "card", _("Identical translations share a card, and so share its grades.")),
        Column("rater", "text", f"{rater}pseudonym", _("The rater's pseudonym.")),
        Column("grade", "integer", f"{grade}value", scale),
        Column("kept_meaning", "boolean", "judgements__kept_meaning", _("Missing if the sentence was not changed.")),
        Column("acceptable", "boolean", "judgements__is_acceptable", _("Graded 3 or more, and the meaning not lost.")),
        Column("markup_errors", "text", f"{grade}markup_errors", errors, lambda each: " ".join(each) or "none"),
        time("graded_at", f"{grade}finished_at", _("When it was graded.")),
        Column("counts", "boolean", counts, _("The results use this row: it has a grade, by a rater not excluded.")),
        Column("reference", "text", "item__reference", _("The reference translation that raters saw."), or_missing),
    ]
    return ExportTable("observations", columns, study.outputs.all(), ["judgements__id"])


def _particular_columns(study: Study) -> list[Column]:
    if study.kind == Study.Kind.SYSTEMS:
        return [Column("system", "text", "system", _("The system that translated it."))]
    if study.kind == Study.Kind.SAMPLE:
        return [
            Column("person", "text", "reviser__username", _("Who last revised the sentence.")),
            time("revised_at", "revised_at", _("When it was last revised.")),
        ]
    return [
        Column("participant", "text", "trial__participant__pseudonym", _("The participant's pseudonym.")),
        Column("participant_state", "text", "trial__participant__state", of_values(STATES)),
        Column("condition", "text", "trial__condition", _conditions(study)),
        Column("position", "integer", "trial__position", _("Its place in their order, from 1, practice included.")),
        Column("active_seconds", "number", "trial__active_seconds", _("Time with the page in view, and not idle.")),
        Column("attempts", "integer", "trial__attempt_count", _("Wordings checked, other than the original.")),
        Column("edits", "integer", "trial__edits", _("Changes to the text box.")),
        Column("edit_distance", "integer", "trial__edit_distance", _("Levenshtein distance from the original.")),
        Column("suggestions_seen", "integer", "trial__suggestions_seen", _("Rewrites seen")),
        Column("suggestions_taken", "integer", "trial__suggestions_taken", _("Rewrites taken")),
    ]


def _conditions(study: Study) -> str:
    return of_values({each: Condition(each).label for each in study.conditions})


def _guest_columns(name: str, meaning: str) -> list[Column]:
    return [
        Column(name, "text", "pseudonym", meaning),
        Column("state", "text", "state", of_values(STATES)),
        time("consented_at", "consented_at", _("When they gave consent.")),
        time("finished_at", "finished_at", _("When they finished.")),
    ]


def _raters(study: Study) -> ExportTable:
    columns = [
        *_guest_columns("rater", _("The rater's pseudonym.")),
        Column("checks_passed", "integer", "checks_passed", _("Attention checks passed.")),
        Column("checks_failed", "integer", "checks_failed", _("Attention checks failed.")),
        Column("exclusion_reason", "text", "exclusion_reason", _("Why the experimenter excluded them."), or_missing),
        time("excluded_at", "excluded_at", _("When they were excluded.")),
    ]
    return ExportTable("raters", columns, study.raters.all())


def _participants(study: Study) -> ExportTable:
    def answer(place: int, answers: Sequence[str]) -> str | None:
        return or_missing(answers[place]) if place < len(answers) else None

    columns = [
        *_guest_columns("participant", _("The participant's pseudonym.")),
        Column("slot", "integer", "slot", _("Their row of the Latin square, from 0.")),
        *(
            Column(f"question_{place + 1}", "text", F("answers"), question["text"], partial(answer, place))
            for place, question in enumerate(study.questions)
        ),
    ]
    return ExportTable("participants", columns, study.participants.all())


def _attempts(study: Study) -> ExportTable:
    verdict = " ".join([_("Its verdict, even if they were not shown it."), of_values(VERDICTS)])
    columns = [
        Column("participant", "text", "trial__participant__pseudonym", _("The participant's pseudonym.")),
        Column("sentence", "integer", "trial__item__number", _("The sentence's number in the design.")),
        Column("condition", "text", "trial__condition", _conditions(study)),
        Column("text", "text", "text", _("A wording that they checked.")),
        time("checked_at", "created_at", _("When they checked it.")),
        Column("verdict", "text", KT("analysis__verdict"), verdict),
    ]
    return ExportTable(
        "attempts", columns, Attempt.objects.filter(trial__item__study=study, trial__item__is_practice=False)
    )
