"""How a worker links to the site, and hands a mail to the mail server."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage

from revision import commands
from revision.jobs import pacing
from revision.jobs.faults import FaultError

logger = logging.getLogger(__name__)


def link_to(path: str) -> str:
    """Return a link that owes nothing to any request, whose sender could have named another host."""
    return commands.site_address(settings.ORIKAESHI_LOCAL_PORT) + path


def send_mail(address: str, subject: str, *paragraphs: str) -> None:
    body = "\n\n".join(paragraphs) + "\n"
    mail = EmailMessage(f"[Orikaeshi] {subject}", body, to=[address], headers={"Auto-Submitted": "auto-generated"})
    try:
        with pacing.waiting():
            mail.send()
    except OSError as error:
        logger.warning("A mail could not be sent, and will be tried again: %r", error)
        raise FaultError("mail") from error
