"""Starts each mailbox and webhook every few minutes, which also tries again any that failed."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from revision.jobs import lifecycle
from revision.jobs.models import Job
from revision.notifications.models import Mailbox, Webhook

INTERVAL = timedelta(minutes=5)


def start_due() -> None:
    """Start those whose time has come. Any number of workers may do this at once."""
    if settings.ORIKAESHI_SENDS_MAIL:
        _start(Mailbox.objects.filter(user__is_active=True, pace__in=Mailbox.PAUSES).exclude(user__email=""))
    if settings.ORIKAESHI_WEBHOOK_HOSTS:
        _start(Webhook.objects.filter(project__deleted_at=None))


def _start(channels: QuerySet[Any]) -> None:
    now = timezone.now()
    for channel in list(channels.filter(due_at__lte=now).exclude(state__in=Job.ACTIVE).only("pk")):
        with transaction.atomic():
            if channel.row.filter(due_at__lte=now).update(due_at=now + INTERVAL):
                lifecycle.start(channel)
