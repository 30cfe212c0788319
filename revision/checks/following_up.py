"""A worker's side of a follow-up."""

import logging
from typing import Any

from django.db.models import Q

from detection.inquiry import Unit
from revision.checks.detectors import build_rewriter, detector_for, translator_for
from revision.checks.models import AcceptedRewrite, FollowUp
from revision.engines import catalog, loading
from translation.engines.base import EngineError

logger = logging.getLogger(__name__)

MOST_ACCEPTED = 2000


def answer(follow_up_id: int) -> None:
    pending = FollowUp.objects.filter(pk=follow_up_id, is_pending=True)
    if (follow_up := pending.select_related("sentence__parent__owner").first()) is None:
        return
    errors: list[EngineError] = []
    result = None
    try:
        result = _find(follow_up, errors)
    except EngineError as error:
        errors.append(error)
    except Exception:
        logger.exception("Follow-up %s failed", follow_up_id)
        pending.update(is_pending=False, fault="internal")
    fault, detail = (errors[-1].fault, str(errors[-1])) if errors else ("", "")
    pending.update(is_pending=False, result=result, fault=fault, fault_detail=detail)


def _find(follow_up: FollowUp, chat_errors: list[EngineError]) -> Any:
    sentence, check = follow_up.sentence, follow_up.sentence.parent
    store = check.store
    translator = translator_for(check.setup, store, check.scope)
    detector = detector_for(check.setup, translator)
    if follow_up.kind == FollowUp.Kind.TABLE:
        # What was tried for the underlines is stored, and costs nothing again.
        unit = Unit(sentence.text, sentence.translation)
        return next(detector.analyze([unit], with_table=True))

    chat = catalog.rewriting_chat(check.scope) if follow_up.kind == FollowUp.Kind.CHAT_REWRITES else None

    def ask_chat(instruction: str, text: str) -> str:
        """The rewriter goes on without a chat model that fails, but the writer asked for it and must be told."""
        assert chat is not None
        try:
            return loading.ask(chat, store, instruction, text)
        except EngineError as error:
            chat_errors.append(error)
            raise

    earlier = Q(owner=check.owner, scope=None) | (Q(scope__parent=check.scope.parent_id) if check.scope else Q())
    accepted = list(AcceptedRewrite.objects.filter(earlier).order_by("-pk").values_list("old", "new")[:MOST_ACCEPTED])
    rewriter = build_rewriter(
        detector, translator, target=check.target, accepted=accepted, ask_chat=ask_chat if chat else None
    )
    assert sentence.analysis is not None
    return rewriter.suggest([sentence.analysis])[0]
