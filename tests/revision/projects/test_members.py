import pytest

from revision.accounts.models import User
from revision.projects.models import Invitation, Membership
from tests.revision.conftest import signed_in
from tests.revision.projects.conftest import post


@pytest.mark.parametrize("how", ["removed", "demoted", "suspended", "removed, and the link has no known author"])
def test_an_owners_links_end_with_their_access(team, how):
    second = team.member("owner", "second")
    own = post(second, f"{team.path}/invitations", role="owner").json()["link"]
    if "author" in how:
        Invitation.objects.update(author=None)
    others = post(team.owner, f"{team.path}/invitations", role="reviser").json()["link"]
    path = f"/api/{team.path}/members/{Membership.objects.get(user=second.user).pk}/"
    if how == "demoted":
        team.owner.put(path, {"role": "reader"}, content_type="application/json")
    elif how == "suspended":
        User.objects.filter(pk=second.user.pk).update(is_active=False)
    else:
        team.owner.delete(path)
    returning = signed_in("returning")
    assert post(returning, "projects/join", link=own).status_code == 404
    assert post(returning, "projects/join", link=others).json()["role"] == "reviser"


@pytest.mark.parametrize(("address", "is_warned"), [("", True), ("https://orikaeshi.example", False)])
def test_an_owner_is_told_when_a_link_works_only_on_this_computer(team, settings, address, is_warned):
    settings.ORIKAESHI_URL = address
    page = team.owner.post(f"/{team.path}/members/", {"role": "reader", "language": "en"}).text
    assert 'id="link"' in page and ("only on this computer" in page) == is_warned
