"""A service with its budget and running total. What was paid for is stored before anything else can fail."""

from collections.abc import Sequence
from datetime import date

from django.db.models import F
from django.utils import timezone

from revision.engines.models import ConfiguredEngine, Spending
from revision.jobs import pacing
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.guidance import EngineText, Guidance, text_of
from translation.engines.services import Service
from translation.engines.store import Store, keep, stored
from translation.engines.translator import store_signature


class Metered:
    def __init__(self, configured: ConfiguredEngine, service: Service, store: Store) -> None:
        self._configured = configured
        self._service = service
        self._store = store

    def signature(self, source: str, target: str) -> str:
        return self._service.signature(source, target)

    def heeded(self, guidance: Guidance, source: str, target: str) -> Guidance | None:
        return self._service.heeded(guidance, source, target)

    def probe(self) -> None:
        """Raise EngineError if nothing could be translated now. This spends nothing."""
        self._configured.require_unlocked()
        self._refund(self._reserve(1), 1)
        self._service.probe()

    def translate(self, texts: Sequence[EngineText], source: str, target: str) -> list[str]:
        self._configured.require_unlocked()
        signature = store_signature(self, source, target)
        known = stored(self._store, signature, texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known and text_of(text).strip()]
        unspent = sum(map(self._service.cost, missing))
        spending = self._reserve(unspent)
        try:
            with pacing.waiting():
                for translations in self._service.translate_in_requests(missing, source, target, pacing.is_stopped):
                    unspent -= sum(map(self._service.cost, translations))
                    keep(self._store, signature, translations)
                    known |= translations
        finally:
            self._refund(spending, unspent)
        pacing.pause()  # some are missing if the job has been stopped
        return [known.get(text, text_of(text)) for text in texts]

    @staticmethod
    def _refund(spending: Spending, characters: int) -> None:
        Spending.objects.filter(pk=spending.pk).update(characters=F("characters") - characters)

    def _reserve(self, characters: int) -> Spending:
        """Take characters from the budget in one conditional update, so that two workers cannot both take the last."""
        spending, _ = Spending.objects.get_or_create(engine=self._configured, month=this_month())
        within_budget = Spending.objects.filter(pk=spending.pk)
        if characters and (budget := self._configured.monthly_budget) is not None:
            within_budget = within_budget.filter(characters__lte=budget - characters)
        if not within_budget.update(characters=F("characters") + characters):
            figures = {"used": f"{spending.characters:,}", "budget": f"{budget:,}", "needed": f"{characters:,}"}
            raise EngineError("budget", Complaint.BUDGET.about(engine=self._configured.name, **figures))
        return spending


def this_month() -> date:
    return timezone.now().date().replace(day=1)
