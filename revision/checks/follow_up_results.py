"""A worker's side of a follow-up: finding a sentence's table or its rewrites."""

from typing import Any

from revision.checks.accepted_rewrites import to_offer_again
from revision.checks.detectors import build_rewriter, detector_for, translator_for
from revision.checks.models import FollowUp
from revision.engines import catalog, loading
from revision.jobs import turns
from translation.engines.base import EngineError
from translation.text.spans import Span


def find(follow_up: FollowUp) -> bool:
    chat_errors: list[EngineError] = []
    turns.record(follow_up, result=_result(follow_up, chat_errors))
    if chat_errors:
        raise chat_errors[-1]
    return True


def _result(follow_up: FollowUp, chat_errors: list[EngineError]) -> Any:
    sentence, check = follow_up.sentence, follow_up.sentence.parent
    store = check.store
    translator = translator_for(check.setup, store, check.scope)
    if follow_up.kind == FollowUp.Kind.TABLE:
        # What was tried for the underlines is stored, and costs nothing again.
        return next(detector_for(check.setup, translator, check.text).analyze([sentence.unit], with_table=True))

    translator = translator.within(sentence.unit.context)  # a rewrite will stand where the sentence does
    detector = detector_for(check.setup, translator, check.text)
    chat = catalog.rewriting_chat(check.scope) if follow_up.kind == FollowUp.Kind.CHAT_REWRITES else None

    def ask_chat(instruction: str, text: str) -> str:
        """Ask the chat model, and note any fault.

        The rewriter goes on without it, but the writer asked and must be told.
        """
        assert chat is not None
        try:
            return loading.ask(chat, store, instruction, text)
        except EngineError as error:
            chat_errors.append(error)
            raise

    accepted = to_offer_again(check.owner, check.scope)
    rewriter = build_rewriter(
        detector, translator, target=check.target, accepted=accepted, ask_chat=ask_chat if chat else None
    )
    assert sentence.analysis is not None
    return rewriter.suggest([sentence.analysis], Span(follow_up.start, follow_up.end) if follow_up.end else None)[0]
