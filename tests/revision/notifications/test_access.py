"""Every route of the notifications and of the accounts' namespace, in each role, and on a site that has no services."""

from django.db import transaction
from django.test import Client
from django.urls import reverse

from revision.accounts import links
from tests.revision.routes import routes
from tests.servers import free_port

OWNER, STAFF = {"owner"}, {"administrator"}
SIGNED_IN = OWNER | STAFF | {"reviser", "outsider"}
ANYONE = SIGNED_IN | {"stranger"}
# For each route: the method, who may use it, and whether it is there with nothing configured.
RULES = {
    "accounts:withdraw": ("POST", STAFF, True),
    "accounts:password-link": ("POST", STAFF, True),
    "accounts:reset": ("GET POST", ANYONE, True),
    "accounts:confirm-address": ("GET POST", OWNER, True),
    "accounts:provider": ("GET", ANYONE, False),
    "accounts:provider-return": ("GET", ANYONE, False),
    "accounts:provider-connect": ("GET POST", SIGNED_IN, False),
    "notifications:forgotten": ("GET POST", ANYONE, False),
    "notifications:mail": ("GET POST", SIGNED_IN, False),
    "notifications:digest": ("POST", SIGNED_IN, False),
    "notifications:remove-address": ("POST", SIGNED_IN, False),
    "notifications:webhook": ("GET POST", OWNER, False),
    "notifications:remove-webhook": ("POST", OWNER, True),
}


def is_admitted(client, method, path):
    with transaction.atomic():
        response = client.generic(method, path)
        transaction.set_rollback(True)
    assert response.status_code < 500
    return response.status_code < 400 and not response.get("Location", "").startswith("/accounts/login/?next=")


def test_every_route_admits_those_it_should_and_nobody_else(team, writer, administrator, settings):
    clients = {"owner": team.owner, "reviser": team.member("reviser"), "outsider": writer, "stranger": Client()}
    clients["administrator"] = administrator
    found = {f"{app}:{name}": ids for app in ("accounts", "notifications") for name, ids in routes(app).items()}
    assert found.keys() == RULES.keys(), "every route needs a rule"
    ids = {"kind": "site", "invitation_id": 1, "user_id": writer.user.pk, "project_id": team.id, "secret": "x"}
    paths = {name: reverse(name, kwargs={each: ids[each] for each in wanted}) for name, wanted in found.items()}
    for name, purpose in [("accounts:reset", "password"), ("accounts:confirm-address", "address")]:
        paths[name] = links.issue(links.prepare(team.owner.user, purpose, address="owner@example.org"))
    for is_configured in (False, True):
        if is_configured:
            closed = f"http://127.0.0.1:{free_port()}"
            settings.ORIKAESHI_SENDS_MAIL, settings.ORIKAESHI_OIDC_ISSUER = True, closed
            settings.ORIKAESHI_WEBHOOK_HOSTS = [closed]
        for name, (methods, allowed, is_always_there) in RULES.items():
            for method in methods.split():
                admitted = {who for who, client in clients.items() if is_admitted(client, method, paths[name])}
                assert admitted == (allowed if is_configured or is_always_there else set()), (method, name)
