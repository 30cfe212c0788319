"""A service with its budget and running total. What was paid for is stored before anything else can fail."""

from collections.abc import Sequence
from datetime import date

from django.db.models import F
from django.utils import timezone

from revision.engines.models import ConfiguredEngine, Spending
from revision.jobs import pacing
from translation.engines.base import EngineError
from translation.engines.services import Service
from translation.engines.store import Store
from translation.engines.translator import store_signature


class Metered:
    def __init__(self, configured: ConfiguredEngine, service: Service, store: Store) -> None:
        self._configured = configured
        self._service = service
        self._store = store

    def signature(self, source: str, target: str) -> str:
        return self._service.signature(source, target)

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        signature = store_signature(self, source, target)
        known = self._store.load(signature, texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known and text.strip()]
        unspent = sum(map(len, missing))
        spending = self._reserve(unspent)
        try:
            with pacing.waiting():
                for translations in self._service.translate_in_requests(missing, source, target, pacing.is_stopped):
                    unspent -= sum(map(len, translations))
                    self._store.save(signature, translations)
                    known |= translations
        finally:
            Spending.objects.filter(pk=spending.pk).update(characters=F("characters") - unspent)
        pacing.pause()  # some are missing if the job has been stopped
        return [known.get(text, text) for text in texts]

    def _reserve(self, characters: int) -> Spending:
        """Take characters from the budget in one conditional update, so that two workers cannot both take the last."""
        spending, _ = Spending.objects.get_or_create(engine=self._configured, month=this_month())
        within_budget = Spending.objects.filter(pk=spending.pk)
        if characters and (budget := self._configured.monthly_budget) is not None:
            within_budget = within_budget.filter(characters__lte=budget - characters)
        if not within_budget.update(characters=F("characters") + characters):
            raise EngineError(
                "budget",
                f"{self._configured.name} has used {spending.characters:,} of this month's {budget:,} characters,"
                f" and this needs {characters:,} more.",
            )
        return spending


def this_month() -> date:
    return timezone.now().date().replace(day=1)
