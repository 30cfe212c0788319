"""Giving a draft its sentences. Each call replaces what the last one gave, wholly or not at all."""

from collections.abc import Sequence
from typing import IO, TypeVar

from django.db import transaction
from django.db.models import F, Min
from django.utils.translation import gettext as _

from revision.checks import intake
from revision.projects import access, configuration
from revision.projects.models import Membership, Revision, Right
from revision.studies.design.assignment import chance
from revision.studies.design.drafts import one_line, require_draft
from revision.studies.models import Item, Output, Study
from translation.errors import UserError
from translation.formats.headings import SOURCE_HEADINGS, headings_of
from translation.formats.lines import lines_of
from translation.formats.plain import TextForm
from translation.formats.systems import Sample, read_samples, split_names
from translation.formats.tables import is_table

MOST_TO_REVISE, MOST_TO_GRADE, MOST_PRACTICE = 1000, 5000, 20
MOST_OUTPUTS, MOST_SYSTEMS, LONGEST_SYSTEM = 10_000, 20, 100
MOST_BYTES, MOST_ROWS = 20_000_000, 100_000
LONGEST = intake.MAX_TRANSLATION

Thing = TypeVar("Thing")


def set_from_file(study: Study, file: IO[bytes], name: str, size: int | None = None, systems: str = "") -> None:
    """A revision study takes a text with a sentence on each line, or a table. A study of systems takes a table."""
    if len(data := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        limit = {"name": name, "size": MOST_BYTES // 10**6}
        raise UserError(_("%(name)s is larger than %(size)s MB. Split it.") % limit)
    form, headings = TextForm(study.source), [*SOURCE_HEADINGS, *filter(None, headings_of(study.source))]
    if study.is_revision and not is_table(data, name, ["source"], form):
        set_sentences(study, [Sample(line) for line in lines_of(data, name, form)], size)
        return
    wanted = [] if study.is_revision else split_names(systems) or None
    rows = read_samples(data, name, wanted, form, MOST_ROWS, headings)
    if study.is_revision:
        set_sentences(study, rows, size)
    elif blank := next((each for each in rows if not each.source.strip()), None):
        raise UserError(_("%(name)s, row %(row)s has no source.") % {"name": name, "row": blank.row})
    else:
        set_outputs(study, rows, size)


def set_typed(study: Study, texts: Sequence[str], size: int | None = None) -> None:
    """Replace the sentences with typed ones. A sentence that is still there keeps the reference that a file gave it."""
    references = dict(study.sentences.values_list("text", "reference"))
    set_sentences(study, [Sample(text, references.get(one_line(text), "")) for text in texts], size)


@transaction.atomic
def set_sentences(study: Study, rows: Sequence[Sample], size: int | None = None) -> None:
    """Replace the sentences to revise.

    A repeated sentence is kept once, since nobody may see it twice. `size` takes a seeded sample.
    """
    _begin(study, Study.Kind.REVISION)
    distinct = list({one_line(row.source): row for row in rows if one_line(row.source)}.values())
    items = _replace(study, _sample(study, distinct, size, MOST_TO_REVISE))
    Output.objects.bulk_create(_output(item, Output.Version.ORIGINAL) for item in items)


@transaction.atomic
def set_practice(study: Study, texts: Sequence[str]) -> None:
    _begin(study, Study.Kind.REVISION)
    distinct = [Sample(text) for text in dict.fromkeys(map(one_line, texts)) if text]
    _replace(study, _sample(study, distinct, None, MOST_PRACTICE) if distinct else [], is_practice=True)


@transaction.atomic
def set_outputs(study: Study, rows: Sequence[Sample], size: int | None = None) -> None:
    """Replace the systems' outputs. An empty cell is an output too, since leaving it out would flatter its system.

    A repeated row is kept once: it would be graded once, and then count as fresh evidence each time.
    """
    _begin(study, Study.Kind.SYSTEMS)
    rows = list({(row.source, row.reference, frozenset(row.translations.items())): row for row in rows}.values())
    systems = {system for row in rows for system, text in row.translations.items() if text.strip()}
    if rows and (
        not 0 < len(systems) <= MOST_SYSTEMS or any(not 0 < len(one_line(s)) <= LONGEST_SYSTEM for s in systems)
    ):
        raise UserError(
            _("Give the translations of 1 to %(count)s systems, with names of up to %(length)s characters.")
            % {"count": MOST_SYSTEMS, "length": LONGEST_SYSTEM}
        )
    rows = _sample(study, rows, size, min(MOST_TO_GRADE, MOST_OUTPUTS // max(1, len(systems))))
    Output.objects.bulk_create(
        _output(item, Output.Version.SYSTEM, system=one_line(system), translation=_fitting(text))
        for item, row in zip(_replace(study, rows), rows, strict=True)
        for system, text in row.translations.items()
        if system in systems
    )


@transaction.atomic
def take_from_project(study: Study, member: Membership, language: str, size: int) -> None:
    """Take sentences from a project, with a copy of its engine, measure and glossary for that language.

    A repeat is taken once.
    """
    member.require(Right.MANAGE)
    _begin(study, Study.Kind.REVISION, Study.Kind.SAMPLE)
    project = member.project
    configuration.require_language(project, language)
    originals = Revision.objects.filter(sentence__in=access.sentences_of(project), number=0)
    if not study.is_revision:
        originals = originals.filter(sentence__revision__gt=0).exclude(text=F("sentence__text"))
        if not originals.exists():
            raise UserError(_("Nobody has revised a sentence of this project yet."))
    most = MOST_TO_REVISE if study.is_revision else MOST_TO_GRADE
    alike = originals.values("text") if study.is_revision else originals.values("text", "sentence__text")
    distinct = alike.annotate(first=Min("sentence")).order_by("first").values_list("first", flat=True)
    keys = _sample(study, list(distinct), size, most)
    chosen = list(Revision.objects.filter(sentence__in=keys, number=0).order_by("sentence"))
    setup = configuration.setups(project)[language]
    if study.is_revision:
        checkable = (each.text for each in chosen if intake.can_check(each.text, setup.source, setup.protector))
        set_sentences(study, [Sample(text) for text in checkable])
        study.scope.keeps_text_here = project.scope.keeps_text_here
    else:
        _set_pairs(study, chosen)
        study.scope.parent = project.scope  # so the sample goes when the project does
    study.scope.save()
    study.project = project
    for name in ("engine", "source", "target", "glossary", *(() if study.is_revision else ("measure", "threshold"))):
        setattr(study, name, getattr(setup, name))
    study.save()


def _set_pairs(study: Study, originals: Sequence[Revision]) -> None:
    latest = Revision.objects.filter(sentence__in=[each.sentence_id for each in originals])
    after = {each.sentence_id: each for each in latest.filter(number=F("sentence__revision"))}
    study.items.all().delete()
    items = Item.objects.bulk_create(
        Item(study=study, number=number, text=original.text, sentence_id=original.sentence_id)
        for number, original in enumerate(originals, start=1)
    )
    Output.objects.bulk_create(
        _output(item, version, text=revision.text, reviser_id=last.author_id, revised_at=last.created_at)
        for item, original in zip(items, originals, strict=True)
        for last in [after[original.sentence_id]]
        for version, revision in ((Output.Version.ORIGINAL, original), (Output.Version.REVISED, last))
    )


def _begin(study: Study, *kinds: str) -> None:
    study.lock()
    require_draft(study)
    if study.kind not in kinds:
        raise UserError(_("This kind of study does not take such material."))


def _sample(study: Study, things: Sequence[Thing], size: int | None, most: int) -> Sequence[Thing]:
    count = min(size or len(things), len(things))
    if not count:
        raise UserError(_("There are no sentences in this."))
    if count > most:
        raise UserError(
            _("That is %(count)s sentences, and the limit is %(limit)s. Take a sample of them.")
            % {"count": f"{count:,}", "limit": f"{most:,}"}
        )
    return [things[place] for place in sorted(chance(study.seed, "sample").sample(range(len(things)), count))]


def _replace(study: Study, rows: Sequence[Sample], *, is_practice: bool = False) -> list[Item]:
    study.items.filter(is_practice=is_practice).delete()
    return Item.objects.bulk_create(
        Item(
            study=study, number=n, text=_fitting(row.source), reference=_fitting(row.reference), is_practice=is_practice
        )
        for n, row in enumerate(rows, start=1)
    )


def _fitting(text: str) -> str:
    if len(text) > LONGEST:
        raise UserError(
            _("“%(start)s…” is longer than %(limit)s characters. Give one sentence at a time.")
            % {"start": one_line(text[:15]), "limit": f"{LONGEST:,}"}
        )
    return one_line(text)


def _output(item: Item, version: str, **fields: object) -> Output:
    return Output(study_id=item.study_id, item=item, version=version, **{"text": item.text} | fields)
