"""A worker's side of analysis: a document a portion at a time, or one sentence that has just been revised."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Length

from detection.analysis import Analysis
from detection.inquiry import Unit
from revision import hooks
from revision.checks.detectors import detector_for, translator_for
from revision.checks.setup import Setup
from revision.engines.encoders import installed_encoder
from revision.jobs import lifecycle, turns
from revision.jobs.models import Job
from revision.projects import configuration
from revision.projects.documents import changeover, contents, versions
from revision.projects.documents.analysis import lacks_result, waiting
from revision.projects.memories import disagreements, matches, stand_ins
from revision.projects.models import Document, Reanalysis, Revision, Sentence, Translation, Verdict
from revision.projects.questions import comments
from revision.projects.sentences import neighbours, ranks, reviews, typed_text
from revision.projects.sentences.batches import in_batches
from translation.engines.base import EngineError
from translation.engines.guidance import Context
from translation.engines.translator import Translator
from translation.formats.documents.base import Given
from translation.formats.documents.sentences import translated_with_chips, without_engine
from translation.markup import chips
from translation.markup.methods import MarkupTranslator

# A portion is what one turn analyses. Its size bounds a worker's memory, and the work that is lost if it is stopped.
SENTENCES_A_PORTION, CHARACTERS_A_PORTION = 128, 5_000


def advance_document(document: Document) -> bool:
    """Imports the document, or analyses one portion of it. A turn's part is a range of its sentences' positions."""
    if (version := versions.incoming(document)) or document.stage != Document.Stage.READY:
        return _import(document, version)
    start, end = turns.part() or (0, document.sentence_count)
    cut = _end_of_portion(document, start, end)
    with transaction.atomic():
        if turns.part() is None:
            turns.record(document, cursor=0)
        rest = [(cut, end)] if cut < end else []
        turns.divide(document, (start, cut), *rest)  # first, so that an idle worker can take the rest
    _analyse(document, document, document.sentences.filter(position__gte=start, position__lt=cut))
    with transaction.atomic():
        turns.record(document, cursor=F("cursor") + cut - start)
        turns.divide(document, (cut, cut))  # or a worker that died just now would have it counted twice
    return True


def reanalyse(job: Reanalysis) -> bool:
    document = job.sentence.document
    try:
        _analyse(job, document, job.sentence.row)
    except EngineError as error:
        # The document's page then names the fault too, and its Resume button gets to this sentence.
        lifecycle.fail(document.row.filter(state=Document.State.DONE), error.fault, str(error))
        raise
    return True


def _end_of_portion(document: Document, start: int, end: int) -> int:
    """Find where the next portion ends. Sentences whose results are fresh cost nothing, and do not count."""
    lacking = waiting(document).filter(position__gte=start, position__lt=end).order_by("position")
    lengths, characters = lacking.values_list("position", Length("text"))[: SENTENCES_A_PORTION + 1], 0
    for count, (position, length) in enumerate(lengths):
        characters += length
        if count == SENTENCES_A_PORTION or (count and characters > CHARACTERS_A_PORTION):
            return position
    return end


def _import(document: Document, version: Document | None) -> bool:
    if version:
        changeover.change_over(document, version)
    else:
        contents.import_sentences(document)
    # Nothing is spent on a paid engine until someone has seen the estimate, which leaves out what the memories have.
    is_paid = any(engine.is_paid for engine in configuration.recipients(document.project))
    for batch in in_batches(document.sentences.all()) if is_paid else ():
        stand_ins.stand_in(document, document.project, batch)
    turns.record(document, stage=Document.Stage.READY)
    return is_paid


def _analyse(job: Job, document: Document, sentences: QuerySet[Sentence]) -> None:
    project = document.project
    setups = configuration.setups(project)
    for language, digest in configuration.digests(setups).items():
        lacking = sentences.filter(lacks_result({language: digest}))
        if not (unanalysed := list(lacking)):
            continue
        setup, finder = setups[language], matches.Finder.of_stand_ins(project, language, unanalysed)
        matched = stand_ins.translations(finder, unanalysed, language, digest)
        taken = {each.sentence_id for each in matched}
        given = {each: finder.from_file(each) for each in unanalysed if each.pk not in taken}
        judged = _judged(document, setup, digest, given) if given else []
        with transaction.atomic():
            turns.record(job)
            _note_scores(judged, language)
            disagreements.record(unanalysed, language, finder.disagreements)
            results = [(each.sentence, each.analysis) for each in judged if each.origin == Translation.Origin.ENGINE]
            hooks.sentences_analysed(setup, results)
            reviews.take_back_unseen(project, ranks.publish(project, [*matched, *judged], lacking))
            comments.answer_changed([each.pk for each in unanalysed])


def _judged(document: Document, setup: Setup, digest: str, given: Mapping[Sentence, Given | None]) -> list[Translation]:
    """Translate and judge each sentence.

    Where its file gives a translation, that is judged in place of the engine's.
    """
    translator = translator_for(setup, document.store, document.scope)
    own = {sentence: typed_text.wording(each.text, sentence.codes) for sentence, each in given.items() if each}
    around = neighbours.texts_around(document, given)
    contexts = {
        each: translator.used_context(place, setup.target) for each, place in neighbours.contexts(given, around).items()
    }
    units = {each: Unit(each.text, own[each].text if each in own else "", contexts[each]) for each in given}
    distinct = list(dict.fromkeys(units.values()))
    detector = detector_for(setup, translator, "\n".join(around.values()))
    analyses = dict(zip(distinct, detector.analyze(distinct), strict=True))
    results = {sentence: analyses[unit] for sentence, unit in units.items()}
    engines = _with_tags({each: results[each] for each in results if each not in own}, contexts, translator, setup)
    return [
        Translation(
            sentence=sentence,
            language=setup.target,
            revision=sentence.revision,
            setup=digest,
            score=None if analysis["verdict"] == "unchecked" else analysis["score"],
            verdict=Verdict.named(analysis["verdict"]),
            origin=Translation.Origin.FILE if sentence in own else Translation.Origin.ENGINE,
            analysis=analysis,
            **(own.get(sentence) or engines[sentence])._asdict(),
        )
        for sentence, analysis in results.items()
    ]


def _with_tags(
    results: Mapping[Sentence, Analysis], contexts: Mapping[Sentence, Context], translator: Translator, setup: Setup
) -> dict[Sentence, typed_text.Wording]:
    """Put each sentence's tags into its translation.

    The translations have just been stored, so the engine is not asked for them again.
    """
    texts = {sentence: analysis["translation"] for sentence, analysis in results.items()}
    sources = {each: chips.for_translation(each.tagged, each.codes) for each in results if each.target_codes}
    texts |= {each: without_engine(text, setup.protector, setup.target) for each, (text, _) in sources.items()}
    checked = [each for each in sources if results[each]["verdict"] != "unchecked"]
    for context, alike in groupby(checked, contexts.__getitem__):
        translated = list(alike)
        carrier = MarkupTranslator(translator.within(context), setup.source, setup.target, installed_encoder())
        texts |= zip(translated, translated_with_chips(carrier, [sources[each] for each in translated]), strict=True)
    return {each: typed_text.wording(text.replace("\0", ""), each.target_codes) for each, text in texts.items()}


def _note_scores(translations: Sequence[Translation], language: str) -> None:
    """Note each score in the history, on the revision that was analysed, even if that is no longer the latest."""
    scores = {(each.sentence_id, each.revision): each.score for each in translations}
    history = Revision.objects.filter(sentence__in=[each.sentence_id for each in translations]).select_for_update()
    analysed = [revision for revision in history if (revision.sentence_id, revision.number) in scores]
    for revision in analysed:
        revision.scores[language] = scores[revision.sentence_id, revision.number]
    Revision.objects.bulk_update(analysed, ["scores"])
