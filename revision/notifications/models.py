from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from revision.accounts.models import AccountLink, User
from revision.engines.sealed_fields import SealedField
from revision.jobs.models import Job
from revision.jobs.queues import BULK, CHECKS
from revision.projects.models import Project


class Message(Job):
    """A job that sends something, in the language of whoever asked for it."""

    language = models.CharField(max_length=10)

    class Meta:
        abstract = True

    @property
    def person(self) -> object:
        """Let each kind wait its turn as one person would, so that a server that hangs holds up nothing else."""
        return self._meta.model_name


class Letter(Message):
    """A mail with a one-time link. The link gets its secret as it is sent, so the database never holds that."""

    WORK, QUEUE, IS_KEPT = "revision.notifications.letters.send", CHECKS, False
    RETRY_AFTER = (10, 30, 60, *[300] * 288)  # for a day

    link = models.OneToOneField(AccountLink, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Letter {self.pk}"


class Channel(Message):
    """A place that hears of what is new in To do. It is started again and again, and looks afresh each time."""

    QUEUE = BULK

    told = models.JSONField(null=True, help_text="The ids that it has heard of, by kind. Null before its first look.")
    due_at = models.DateTimeField(default=timezone.now, help_text="When it next looks.")
    sent_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Mailbox(Channel):
    WORK = "revision.notifications.digests.send"

    class Pace(models.TextChoices):
        HOURLY = "hourly", _("At most once an hour")
        DAILY = "daily", _("At most once a day")
        NEVER = "never", _("Never")

    PAUSES: dict[str, timedelta] = {Pace.HOURLY: timedelta(hours=1), Pace.DAILY: timedelta(days=1)}

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.DAILY)

    def __str__(self) -> str:
        return f"Mailbox of {self.user}"


class Webhook(Channel):
    WORK = "revision.notifications.webhooks.send"

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    url = SealedField(help_text="Whoever knows it can post there, so it is a secret.")
    origin = models.CharField(max_length=300, help_text="The part of the address that may be shown.")

    def __str__(self) -> str:
        return self.origin


def mailbox_of(user: User) -> Mailbox:
    return Mailbox.objects.get_or_create(
        user=user, defaults={"language": translation.get_language() or settings.LANGUAGE_CODE}
    )[0]


def open_mailbox(user: User, **signal: object) -> None:
    """Note a person's language when they first sign in, since a worker has no request to read it from."""
    if settings.ORIKAESHI_SENDS_MAIL:
        mailbox_of(user)
