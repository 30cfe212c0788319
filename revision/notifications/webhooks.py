"""A project's webhook gets a count and a link, in the form that Slack takes, at a host that an administrator allows."""

import logging
from typing import NoReturn

import httpx
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from revision.jobs import lifecycle, pacing
from revision.jobs.faults import FaultError
from revision.notifications import delivery
from revision.notifications.models import Webhook
from revision.notifications.news import News
from revision.projects.models import Membership, Right
from translation.errors import UserError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10


def allowed_origins() -> list[str]:
    """Return each scheme, host and port that may be reached. A bare host stands for HTTPS on its usual port."""
    hosts = settings.ORIKAESHI_WEBHOOK_HOSTS
    return list(filter(None, (_origin(host if "://" in host else f"https://{host}") for host in hosts)))


def of(member: Membership) -> Webhook | None:
    member.require(Right.MANAGE)
    return Webhook.objects.filter(project=member.project).first()


@transaction.atomic
def connect(member: Membership, url: str) -> None:
    """Give the project this webhook in place of any other, and send it a first message."""
    disconnect(member)
    if (origin := _origin(url)) not in allowed_origins():
        allowed = ", ".join(allowed_origins())
        raise UserError(_("The address must start with one that an administrator allows: %(list)s") % {"list": allowed})
    language = translation.get_language() or settings.LANGUAGE_CODE
    lifecycle.start(Webhook.objects.create(project=member.project, url=url, origin=origin, language=language))


def disconnect(member: Membership) -> None:
    if webhook := of(member):
        webhook.delete()


def send(webhook: Webhook) -> bool:
    news = News(webhook, webhook.project.members.filter(user__is_active=True))
    if webhook.sent_at and not news.total_new:
        news.hold()
        return True
    if _origin(webhook.url) not in allowed_origins():  # the list or the site's secret key has changed
        raise FaultError("webhook_host")
    with translation.override(webhook.language):
        text = _("Orikaeshi: %(count)s waiting in To do (%(new)s new)") % {"count": news.total, "new": news.total_new}
    _post(webhook, f"{text} {delivery.link_to(reverse('to-do'))}")
    news.mark_as_told()
    return True


def _post(webhook: Webhook, text: str) -> None:
    """Post it. A redirect is not followed, since it could lead to any host, and the answer's body is not read."""
    request = httpx.stream("POST", webhook.url, json={"text": text}, timeout=TIMEOUT_SECONDS, follow_redirects=False)
    try:
        with pacing.waiting(), request as response:
            if not response.is_success:
                _fail(webhook, f"HTTP {response.status_code}")
    except httpx.HTTPError as error:
        _fail(webhook, type(error).__name__)  # its message could hold the address


def _fail(webhook: Webhook, reason: str) -> NoReturn:
    logger.warning("A webhook at %s failed, and will be tried again: %s", webhook.origin, reason)
    raise FaultError("webhook", reason) from None


def _origin(url: str) -> str:
    """Read an address with the parser that will send to it, so that the two cannot disagree about its host."""
    try:
        parsed = httpx.URL(url)
    except (httpx.InvalidURL, UnicodeError):
        return ""
    return f"{parsed.scheme}://{parsed.netloc.decode()}" if parsed.scheme in ("http", "https") else ""
