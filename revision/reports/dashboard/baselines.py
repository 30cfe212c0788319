"""Judging the originals of revised sentences again, so that before and after are judged in the same way."""

from django.db import transaction
from django.db.models import F, QuerySet

from detection.inquiry import Unit
from detection.measures.registry import MEASURES
from revision.checks.detectors import detector_for, translator_for
from revision.checks.setup import Setup
from revision.engines import catalog
from revision.jobs import turns
from revision.projects import configuration
from revision.projects.models import Document, Revision
from revision.projects.sentences import neighbours
from revision.reports.dashboard import outcomes
from revision.reports.dashboard.selection import Selection
from revision.reports.models import Baseline, Outcome

SENTENCES_A_TURN = 32


def judge_originals(job: Baseline) -> bool:
    for setup in configuration.setups(job.project).values():
        method = outcomes.method_of(setup)
        waiting = _waiting(job, setup, method).select_related("sentence").order_by("sentence")
        if first := waiting.first():
            document = first.sentence.document
            _judge(job, document, list(waiting.filter(sentence__document=document)[:SENTENCES_A_TURN]), setup, method)
            return False
    return True


def _waiting(job: Baseline, setup: Setup, method: str) -> QuerySet[Outcome]:
    """Find the originals to judge. Nobody asked for this, so it spends no budget and shows no text to anyone new."""
    engine = catalog.all_engines().get(setup.engine)
    if not engine or engine.is_paid or MEASURES[setup.measure].asks_chat:
        return Outcome.objects.none()
    found = Selection(job.project_id).outcomes.filter(language=setup.target, method=method)
    found = found.exclude(method_before=method)
    return found.filter(engine_before=F("engine")) if engine.destinations else found


def _judge(job: Baseline, document: Document, waiting: list[Outcome], setup: Setup, method: str) -> None:
    sentences = [each.sentence for each in waiting]
    texts = dict(Revision.objects.filter(sentence__in=sentences, number=0).values_list("sentence", "text"))
    translator = translator_for(setup, document.store, document.scope)
    around = neighbours.texts_around(document, sentences)
    contexts = neighbours.contexts(sentences, around)
    units = [Unit(texts[each.pk], "", translator.used_context(contexts[each], setup.target)) for each in sentences]
    analyses = list(detector_for(setup, translator, "\n".join(around.values())).analyze(units))
    with transaction.atomic():
        turns.record(job)
        remaining = {
            outcome.sentence_id: analysis
            for outcome, analysis in zip(waiting, analyses, strict=True)
            if Outcome.objects.filter(pk=outcome.pk).update(**outcomes.as_before(analysis, setup, method))
        }
        outcomes.note_flags(setup.target, remaining)
