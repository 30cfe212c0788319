"""Stand-ins: exact matches that take the place of the engine. They make no round trip, and get no score."""

from collections.abc import Sequence

from django.db import transaction

from detection.analysis import unchecked
from revision.jobs import turns
from revision.jobs.models import Job
from revision.projects import access, configuration
from revision.projects.memories import disagreements, matches
from revision.projects.models import Attachment, Project, Sentence, Translation
from revision.projects.sentences import ranks, typed_text
from revision.projects.sentences.batches import BATCH


def stand_in(job: Job, project: Project, sentences: Sequence[Sentence]) -> None:
    """Give these sentences their exact matches, analysed or not. An approved one keeps what was approved.

    A stand-in that the memories no longer offer becomes stale.
    """
    unapproved = Sentence.objects.exclude(state=Sentence.State.APPROVED)
    for language, digest in configuration.current_digests(project).items():
        finder = matches.Finder.of_stand_ins(project, language, sentences)
        found = translations(finder, sentences, language, digest)
        matched = {each.sentence_id for each in found}
        unmatched = unapproved.filter(pk__in=[each.pk for each in sentences if each.pk not in matched])
        with transaction.atomic():
            turns.record(job)
            disagreements.record(sentences, language, finder.disagreements)
            standing = Translation.objects.filter(language=language, origin=Translation.Origin.MEMORY)
            standing.filter(sentence__in=unmatched).update(setup="")
            if found:
                ranks.publish(project, found, unapproved.filter(pk__in=matched))


def reconsider(project: Project, sentence: Sentence, language: str) -> bool:
    """Look at a sentence's exact matches after a discard or its undoing, and tell whether its stand-in has changed."""
    finder = matches.Finder.of_stand_ins(project, language, [sentence])
    offered = [each.text for each in translations(finder, [sentence], language, "")]
    disagreements.record([sentence], language, finder.disagreements)
    standing = sentence.translations.filter(language=language, origin=Translation.Origin.MEMORY)
    return sentence.state != Sentence.State.APPROVED and offered != [each.text for each in standing]


def translations(
    finder: matches.Finder, sentences: Sequence[Sentence], language: str, digest: str
) -> list[Translation]:
    """Make an unsaved translation for each of these sentences that has a stand-in."""
    found = []
    for sentence in sentences:
        if offer := finder.stand_in(sentence):
            text, tagged = typed_text.wording(offer.text, sentence.target_codes)
            found.append(
                Translation(
                    sentence=sentence,
                    language=language,
                    revision=sentence.revision,
                    setup=digest,
                    text=text,
                    tagged=tagged,
                    origin=Translation.Origin.MEMORY,
                    memory_name=offer.memory.name,
                    analysis=unchecked(sentence.text, text, back_translation="", score=0.0),
                )
            )
    return found


def apply_memory(attachment: Attachment) -> bool:
    later = access.sentences_of(attachment.project).filter(pk__gt=attachment.cursor)
    if batch := list(later.order_by("pk")[:BATCH]):
        stand_in(attachment, attachment.project, batch)
        turns.record(attachment, cursor=batch[-1].pk)
    return len(batch) < BATCH
