"""An administrator suspends, reinstates, promotes and demotes accounts, and access ends with the right to it."""

from django.db import transaction
from django.db.models import F

from revision.accounts.models import AccountLink, Invitation, User

CHANGES = {
    "suspend": {"is_active": False},
    "reinstate": {"is_active": True},
    "promote": {"is_staff": True},
    "demote": {"is_staff": False},
}


@transaction.atomic
def change(user: User, name: str) -> None:
    fields = CHANGES[name]
    row = User.objects.filter(pk=user.pk)
    if not row.exclude(**fields).update(**fields):
        return
    if "is_active" in fields:
        row.update(sign_in_era=F("sign_in_era") + 1)
    if name in ("suspend", "demote"):  # or they could come back by a link that they made
        Invitation.objects.filter(author=user).delete()
        AccountLink.objects.filter(author=user).delete()
