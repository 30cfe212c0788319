"""Large scripted studies and projects, which the database multiplies out by itself. Import it after Django's set-up."""

import random
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from revision.accounts.models import User
from revision.engines.models import Scope
from revision.projects.models import Document, Project, Sentence, Translation
from revision.reports.models import Flag, Outcome
from revision.studies.models import Card, Condition, Grade, Item, Judgement, Output, Participant, Study, Trial

RATERS, WORDINGS = 3, 7


def study(owner: User, participants: int, sentences: int) -> Study:
    made = Study.objects.create(
        name="Scripted", owner=owner, scope=Scope.objects.create(), is_scripted=True, stage=Study.Stage.CLOSED,
        conditions=Condition.values, frozen={"design": {"seed": 0}},
    )  # fmt: skip
    now, dice = timezone.now(), random.Random(0)
    texts = (f"第{n}回の会議の資料は、来週の月曜日までに窓口へお送りください。" for n in range(sentences))
    items = Item.objects.bulk_create(Item(study=made, number=n, text=text) for n, text in enumerate(texts))
    for n in range(participants):
        Participant.objects.create(
            study=made, scope=Scope.objects.create(), pseudonym=f"scripted-{n}", state="finished"
        )
    raters = [made.raters.create(pseudonym=f"scripted-R{n}") for n in range(RATERS)]
    cards = Card.objects.bulk_create(
        Card(study=made, item=item, digest=f"{item.pk}-{n}", expected=n) for item in items for n in range(WORDINGS)
    )
    Grade.objects.bulk_create(
        Grade(card=card, rater=rater, value=min(5, quality + dice.randint(0, 1)), finished_at=now)
        for card in cards
        for quality in [dice.randint(1, 5)]
        for rater in raters
    )
    own = f"i.study_id = {made.pk}"
    conditions = " ".join(f"WHEN {n} THEN '{each}'" for n, each in enumerate(Condition.values))
    _insert(
        Trial, f"studies_item i JOIN studies_participant p ON p.study_id = i.study_id WHERE {own}",
        participant="p.id", item="i.id", position="i.number", condition=f"CASE mod(p.id + i.id, 4) {conditions} END",
        answered_at="CURRENT_TIMESTAMP", active_seconds="5.5 + mod(p.id * i.id, 53)", edits="mod(p.id + i.id, 9)",
    )  # fmt: skip
    output = {
        "study": "i.study_id", "item": "i.id", "text": "i.text", "card": "c.id", "c_measure": "mod(c.id, 89) / 89.0",
        "translation": "'Please send the papers for the meeting to the counter by next Monday.'",
        "meaning_score": "mod(c.id, 97) / 97.0",
    }  # fmt: skip
    carded = "studies_item i JOIN studies_card c ON c.item_id = i.id"
    _insert(Output, f"{carded} WHERE {own} AND c.expected = 0", version="'original'", **output)
    chosen = f"JOIN studies_trial t ON t.item_id = i.id WHERE {own} AND c.expected = mod(t.participant_id, {WORDINGS})"
    _insert(Output, f"{carded} {chosen}", version="'revised'", trial="t.id", **output)
    graded = f"studies_output i JOIN studies_grade g ON g.card_id = i.card_id WHERE {own}"
    _insert(Judgement, graded, grade="g.id", output="i.id", is_acceptable="g.value >= 3")
    return made


def projects(owner: User, count: int, sentences: int) -> None:
    """Make projects of one document each. Half of its sentences were flagged, and a quarter revised."""
    numbers = "(WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < %d) SELECT n FROM s) s"
    made = []
    for number in range(count):
        project = Project.objects.create(
            name=f"Project {number}", source="ja", measure="meaning", threshold=0.5, scope=Scope.objects.create(),
            shares_phrases=True,
        )  # fmt: skip
        project.targets.create(language="en", engine="builtin")
        project.documents.create(scope=Scope.objects.create(), is_table=False, characters=0, stage=Document.Stage.READY)
        made.append(project.pk)
    new = f"project_id >= {made[0]}"
    _insert(
        Sentence, f"projects_document d, {numbers % sentences} WHERE {new}", project="d.project_id", document="d.id",
        position="n", place="n", start="0", end="0", starts_line="TRUE",
        revision="CASE mod(n, 4) WHEN 0 THEN 1 ELSE 0 END",
    )  # fmt: skip
    common = {"sentence": "id", "language": "'en'"}
    _insert(Translation, f"projects_sentence WHERE {new}", **common, revision="revision", analysis="'{}'")
    _insert(
        Outcome, f"projects_sentence WHERE {new}", **common, project="project_id", engine="'builtin'",
        measure="'meaning'", threshold="0.5", revision="revision",
        verdict_before="CASE WHEN mod(id, 2) = 1 THEN 'passed' ELSE 'failed' END",
        verdict_after="CASE WHEN mod(id, 2) = 1 OR mod(id, 8) = 0 THEN 'passed' ELSE 'unsure' END",
        person=str(owner.pk), day="date('2026-0' || (1 + id %% 9) || '-01')",
    )  # fmt: skip
    _insert(Flag, f"projects_sentence WHERE {new} AND mod(id, 2) = 0", **common, text="'表現' || mod(id * id, 20011)")


def _insert(model: type[Model], source: str, **expressions: str) -> None:
    """Fields that are not named take their defaults."""
    fields: list[Any] = [field for field in model._meta.concrete_fields if not field.primary_key]
    fields = [field for field in fields if field.name in expressions or not field.null]
    defaults = [f.get_db_prep_save(f.get_default(), connection) for f in fields if f.name not in expressions]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(expressions.get(field.name, "%s") for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {source}", defaults)
        cursor.execute(f"ANALYZE {model._meta.db_table}" if connection.vendor == "postgresql" else "SELECT 1")
