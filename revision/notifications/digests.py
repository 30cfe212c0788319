"""A digest is one mail that counts what waits in a person's To do. It holds none of anybody's text."""

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from revision.notifications import delivery
from revision.notifications.models import Mailbox
from revision.notifications.news import News
from revision.projects import access, attention


def send(mailbox: Mailbox) -> bool:
    user, pause = mailbox.user, Mailbox.PAUSES.get(mailbox.pace)
    if not (pause and user.email and user.is_active):
        return True
    news = News(mailbox, access.memberships(user))
    if not news.total_new or (mailbox.sent_at and timezone.now() < mailbox.sent_at + pause):
        news.hold()
        return True
    with translation.override(mailbox.language):
        line = _("%(title)s: %(count)s (%(new)s new)")
        lines = [
            line % {"title": attention.TITLES[kind], "count": len(ids), "new": len(news.new[kind])}
            for kind, ids in news.waiting.items()
        ]
        delivery.send_mail(
            user.email,
            _("New in your To do: %(count)s") % {"count": news.total_new},
            "\n".join(lines),
            delivery.link_to(reverse("to-do")),
            _("To get this mail less often, or never:") + "\n" + delivery.link_to(reverse("notifications:mail")),
        )
    news.mark_as_told()
    return True
