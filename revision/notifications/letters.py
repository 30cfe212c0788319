"""Mail that a person asks for: a link that resets their password, or one that confirms their address."""

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from revision.accounts import links, throttle
from revision.accounts.models import User
from revision.jobs import lifecycle, turns
from revision.notifications import delivery
from revision.notifications.models import Letter
from translation.errors import UserError

MOST_LETTERS = 3  # for one account and purpose, in the throttle's period


def ask_for_reset(name: str, sender: str) -> None:
    """Mail a link to the account with this name or address. The asker never learns whether there is one."""
    if not throttle.admit(sender, "asks for a reset"):
        raise _too_many()
    for user in User.objects.filter(Q(username=name) | Q(email__iexact=name), is_active=True).exclude(email=""):
        # Someone who has no password signs in through the provider, and must lose access when it says so.
        if user.has_usable_password():
            _post(user, links.Purpose.PASSWORD, user.email)


def ask_to_confirm(user: User, address: str) -> None:
    if not _post(user, links.Purpose.ADDRESS, address):
        raise _too_many()


def send(letter: Letter) -> bool:
    link = letter.link
    if not link.holds:
        return True
    with transaction.atomic():
        turns.record(letter)
        url = delivery.link_to(links.issue(link))
    with translation.override(letter.language):
        if link.purpose == links.Purpose.PASSWORD:
            subject, text = _("Reset your password"), _("Open this link to choose a new password for %(name)s.")
        else:
            subject, text = _("Confirm your address"), _("Open this link to use this address for the account %(name)s.")
        ending = _("It works once, for an hour. If you did not ask for it, ignore this mail.")
        delivery.send_mail(link.address, subject, text % {"name": link.user.username}, url, ending)
    return True


@transaction.atomic
def _post(user: User, purpose: str, address: str) -> bool:
    if not throttle.admit(str(user.pk), f"letter for {purpose}", MOST_LETTERS):
        return False
    # A newer request replaces one that is still waiting, so none pile up while the mail server is down.
    Letter.objects.filter(link__user=user, link__purpose=purpose).delete()
    link = links.prepare(user, purpose, address=address)
    lifecycle.start(Letter.objects.create(link=link, language=translation.get_language() or settings.LANGUAGE_CODE))
    return True


def _too_many() -> UserError:
    return UserError(_("That is too many requests. Try again in %(minutes)s minutes.") % {"minutes": throttle.MINUTES})
