"""Making, changing, copying and deleting a study's design."""

import re
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.api import ConflictError
from revision.checks import intake
from revision.engines import catalog
from revision.engines.models import Scope, StoredTranslation
from revision.jobs import lifecycle
from revision.projects.sentences.batches import delete_in_batches
from revision.studies.design.presets import PRESETS
from revision.studies.design.questionnaire import usual_questions
from revision.studies.models import Condition, Item, Judgement, Output, Study
from revision.studies.models.design import DESIGN_FIELDS
from translation.errors import UserError

MOST_QUESTIONS, MOST_CHOICES, LONGEST_QUESTION = 20, 20, 300
_CONTROLS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]+")


@transaction.atomic
def create(owner: User, *, name: str, preset: str = "revision", **design: Any) -> Study:
    chosen = PRESETS[preset]
    study = Study.objects.create(owner=owner, name=name, preset=preset, kind=chosen.kind, scope=Scope.objects.create())
    engine = "" if study.kind == Study.Kind.SYSTEMS else catalog.find().name
    questions = usual_questions() if study.is_revision else []
    change(study, **{"engine": engine, "questions": questions} | chosen.design | design)
    return study


@transaction.atomic
def change(study: Study, **design: Any) -> None:
    """Change a study's design. What is left out stays as it is. After launch, only the name can change."""
    study.lock()
    if design.keys() - {"name"}:
        require_draft(study)
    if design.get("engine", study.engine) != study.engine and study.kind != Study.Kind.SAMPLE:
        design = {"source": "", "target": ""} | design  # the new engine's usual languages
    for name, value in design.items():
        setattr(study, name, value)
    if study.stage == Study.Stage.DRAFT:
        study.conditions = [each for each in Condition.values if each in study.conditions and study.is_revision]
        require_sound(study)
    study.save()


def require_draft(study: Study) -> None:
    if study.stage != Study.Stage.DRAFT:
        raise ConflictError(_("The design was frozen at launch. Copy the study to change it."))


def require_sound(study: Study) -> None:
    """Refuse a design that cannot run.

    It also names the engine and its languages, so that a new default changes nothing.
    """
    if study.engine or study.kind != Study.Kind.SYSTEMS:
        engine = catalog.find(study.engine)
        engine.require_allowed(study.scope)
        study.engine, (study.source, study.target) = engine.name, engine.require_route(study.source, study.target)
    intake.require_threshold(study.threshold)
    intake.require_terms(list(study.glossary))
    intake.require_terms(list(study.glossary.values()))
    if study.is_revision and not study.conditions:
        raise UserError(_("Choose at least one condition."))
    if len(study.questions) > MOST_QUESTIONS or any(map(_is_too_long, study.questions)):
        raise UserError(
            _("You can ask up to %(count)s questions, each with up to %(choices)s choices of %(length)s characters.")
            % {"count": MOST_QUESTIONS, "choices": MOST_CHOICES, "length": LONGEST_QUESTION}
        )
    if not all(
        text.strip() and one_line(text) == text.strip() for text in [*study.glossary, *_texts_of(study.questions)]
    ):
        raise UserError(_("A term, a question or a choice is empty, or is not one line of text."))


@transaction.atomic
def copy(study: Study, owner: User, items: Iterable[Item] | None = None, **changes: Any) -> Study:
    """Make a draft with the same design and material, and none of the answers."""
    same = {name: getattr(study, name) for name in [*DESIGN_FIELDS, "name", "kind", "project"]}
    # Left empty, they are made at launch. Old ones would let a participant claim a study that they never did.
    same |= {"completion_code": "", "rater_completion_code": ""} | changes
    parent = study.scope if "preview_of" in changes else study.scope.parent
    scope = Scope.objects.create(parent=parent, keeps_text_here=study.scope.keeps_text_here)
    twin = Study.objects.create(**same, owner=owner, scope=scope)
    twins = {
        item.pk: Item(study=twin, **_fields(item, "number", "text", "reference", "is_practice", "sentence_id"))
        for item in (study.items.defer("analysis", "suggestions") if items is None else items)
    }
    Item.objects.bulk_create(twins.values())
    outputs = []
    for output in study.outputs.filter(trial=None, **({} if items is None else {"item__in": twins})):
        fields = _fields(output, "version", "text", "system", "reviser_id", "revised_at")
        given = output.translation if output.system else ""
        outputs.append(Output(study=twin, item=twins[output.item_id], translation=given, **fields))
    Output.objects.bulk_create(outputs)
    return twin


def delete(study: Study) -> None:
    """Delete a study with its answers, grades and stored translations."""
    study.row.update(stage=Study.Stage.CLOSED)
    lifecycle.stop(study.row)
    delete_in_batches(Judgement.objects.filter(output__study=study))
    delete_in_batches(study.items.all())
    delete_in_batches(StoredTranslation.objects.filter(scope__parent=study.scope_id))
    Scope.objects.filter(pk=study.scope_id).delete()


def one_line(text: str) -> str:
    """Turn control characters into spaces, so that any database can store the text and line breaks do not count."""
    return _CONTROLS.sub(" ", text).strip()


def _fields(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _texts_of(questions: list[dict[str, Any]]) -> list[str]:
    return [text for question in questions for text in (question["text"], *question["choices"])]


def _is_too_long(question: dict[str, Any]) -> bool:
    return len(question["choices"]) > MOST_CHOICES or max(map(len, _texts_of([question]))) > LONGEST_QUESTION
