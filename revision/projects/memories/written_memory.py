"""Keeping the project's written memory in step with what people have corrected and approved."""

from collections.abc import Collection

from django.db.models import prefetch_related_objects

from revision.memories import units
from revision.projects.memories import attachments, matches
from revision.projects.models import Project, Sentence, Translation
from revision.projects.sentences.renditions import Rendition, prefetches, rendition
from translation.formats.tmx.model import Note, Unit, Variant
from translation.memory.chips import Tagging
from translation.memory.languages import normalise


def remember(project: Project, sentence_ids: Collection[int]) -> None:
    """Write these sentences to the project's memory.

    Call it in the transaction that changes them. A translation that nobody stands behind any more is withdrawn.
    """
    if (written := attachments.of(project).filter(is_written=True).first()) is None:
        return
    sentences = Sentence.objects.filter(pk__in=sentence_ids).prefetch_related(
        "document", "approver", "disagreements", *prefetches(with_analysis=False)
    )
    engines = project.engine_names
    renditions = [rendition(sentence, language) for sentence in sentences for language in engines]
    prefetch_related_objects([now.correction for now in renditions if now.correction], "author")
    if renditions:
        units.replace_units(written.memory, [_unit(project, now, engines[now.language]) for now in renditions])


def _overruled(now: Rendition) -> list[str]:
    """List the digests of the exact matches that a correction was preferred to."""
    if now.machine and now.machine.origin == Translation.Origin.MEMORY:
        return [matches.digest(now.machine.text)]
    disagreements = now.sentence.disagreements.all()
    current = (each for each in disagreements if (each.language, each.revision) == (now.language, now.revision))
    return [digest for each in current for digest in each.digests]


def _unit(project: Project, now: Rendition, engine: str) -> Unit:
    sentence = now.sentence
    codes = Tagging(sentence.editable, sentence.codes)
    source = Variant(normalise(project.source), codes.source, {}, [])
    attributes = {"tuid": matches.tuid(sentence, now.language), "srclang": source.language}
    is_approved = sentence.state == Sentence.State.APPROVED
    if now.correction and not now.is_outdated:
        origin, person = units.CORRECTED_AND_APPROVED if is_approved else units.CORRECTED, now.correction.author
        translator = person.username if person else "a person"
    elif is_approved and not now.correction and now.machine and now.machine.score is not None:
        origin, person = units.APPROVED, sentence.approver
        translator = f"engine {engine}" if now.machine.origin == Translation.Origin.ENGINE else "the document"
    else:  # nor is a match copied from the memory that it is in
        return Unit([source], attributes, [])
    props = {units.ORIGIN: origin, units.TRANSLATOR: translator, units.DOCUMENT: sentence.document.name}
    if now.correction and (overruled := _overruled(now)):
        props[units.OVERRULES] = " ".join(overruled)
    return Unit(
        [source, Variant(normalise(now.language), codes.segment(now.editable or ""), {}, [])],
        attributes | units.stamp("creation", person.username if person else ""),
        [Note.prop(*prop) for prop in props.items()],
    )
