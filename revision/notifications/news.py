"""Works out what has reached To do since a channel last heard. Nothing is queued, so nothing can be lost or stale."""

from collections.abc import Iterable

from django.utils import timezone

from revision.jobs import turns
from revision.notifications.models import Channel
from revision.projects import attention
from revision.projects.models import Membership


class News:
    def __init__(self, channel: Channel, members: Iterable[Membership]) -> None:
        self._channel = channel
        self.waiting = {kind: ids for kind, ids in attention.waiting(members).items() if ids}
        self.new = {kind: ids.difference((channel.told or {}).get(kind, ())) for kind, ids in self.waiting.items()}
        self.total = sum(map(len, self.waiting.values()))
        self.total_new = sum(map(len, self.new.values()))

    def hold(self) -> None:
        """Keep the news for later. What has been dealt with is forgotten, so that it is news if it comes back."""
        told = {kind: sorted(ids - self.new[kind]) for kind, ids in self.waiting.items()}
        turns.record(self._channel, told=told)

    def mark_as_told(self) -> None:
        told = {kind: sorted(ids) for kind, ids in self.waiting.items()}
        turns.record(self._channel, told=told, sent_at=timezone.now())
