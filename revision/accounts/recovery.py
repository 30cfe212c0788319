"""Taking an account back by a password link. Whoever had it may have made other ways in, so they all end."""

from typing import Any

from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from revision.accounts import invitations, links
from revision.accounts.models import AccountLink


@transaction.atomic
def reset_password(link: AccountLink, form: SetPasswordForm) -> list[str] | None:
    """Save the new password, and return a sentence for each other way in that has ended.

    Return None, and change nothing, if the link has been used meanwhile.
    """
    if not link.delete()[0]:
        return None
    form.save(commit=False).save(update_fields=["password"])
    user = link.user
    ways_in: dict[str, list[QuerySet[Any]]] = {
        _("Your API tokens have been revoked. Make new ones on Account."): [user.tokens.all()],
        _("Your personal addresses for other programs have been revoked. Make new ones on Account."): [
            user.client_addresses.all()
        ],
        _("Your organisation's account has been disconnected. Connect it again on Account before you use it here."): [
            user.identities.all()
        ],
        _("The invitations and password links that you had made have been withdrawn."): [
            AccountLink.objects.filter(author=user),
            *(rows.filter(author=user) for rows in invitations.by_kind().values()),
        ],
    }
    ended = [notice for notice, kinds in ways_in.items() if sum(rows.delete()[0] for rows in kinds)]
    # A mailed link has proved its address. Any other address could be a stranger's, who would ask for the next link.
    if user.email and not link.address:
        links.set_address(user, "")
        ended.append(_("Your mail address has been removed. To get mail again, add it on Account."))
    return ended
