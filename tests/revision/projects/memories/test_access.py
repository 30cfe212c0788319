"""Every route of a memory, as its owner, in each role of the projects that use it, and as everyone else."""

import io
import json

from django.db import transaction
from django.test import Client
from django.urls import reverse

from revision.memories import catalog, units, uploads
from tests.revision.conftest import signed_in
from tests.revision.projects.conftest import Team, get, post
from tests.revision.routes import routes
from tests.translation.formats.tmx.support import tmx, tu

MANAGE = {"owner"}
EDIT = MANAGE | {"reviewer"}  # of the project that writes to it
SEARCH = EDIT | {"reviser", "reviewer elsewhere"}
SIGNED_IN = SEARCH | {"reader", "outsider", "administrator"}
RULES = [
    (SIGNED_IN, "GET index api-memory-list"),
    (SIGNED_IN, "POST index api-memory-list"),
    (SEARCH, "GET memory summary api-memory-detail api-memory-search api-memory-concordance"),
    (SEARCH, "GET api-unit-list api-unit-detail"),
    (EDIT, "GET export add-unit unit api-memory-export"),
    (EDIT, "POST add-unit unit delete-unit api-unit-list"),
    (EDIT, "PUT api-unit-detail"),
    (EDIT, "DELETE api-unit-detail"),
    (MANAGE, "GET imports api-import-list api-import-detail"),
    (MANAGE, "POST rename delete imports retry-import discard-import api-import-list api-import-retry"),
    (MANAGE, "POST undo-import api-import-undo restore api-memory-restore"),
    (MANAGE, "PUT api-memory-detail"),
    (MANAGE, "DELETE api-memory-detail api-import-detail"),
]
ALLOWED = {(rule.split()[0], name): who for who, rule in RULES for name in rule.split()[1:]}


def test_every_route_admits_those_it_should_and_nobody_else(team):
    memory = catalog.create_memory("Own", team.owner.user)
    post(team.owner, f"{team.path}/memories", memory=memory.pk, is_written=True)
    other = Team(team.work)
    other.path = f"projects/{post(team.owner, 'projects', name='B', source='ja', engines={'en': 'deepl'}).json()['id']}"
    outsider, other.owner = other.owner, team.owner
    post(team.owner, f"{other.path}/memories", memory=memory.pk)
    clients = {role: team.member(role) for role in ("reviser", "reviewer", "reader")} | {
        "owner": team.owner,
        "reviewer elsewhere": other.member("reviewer", "elsewhere"),
        "outsider": outsider,
        "administrator": signed_in("administrator", is_staff=True),
        "stranger": Client(),
    }
    ids = {
        "memory": memory.pk,
        "unit": units.add_unit(memory, units.make_unit(("ja", "猫"), ("en", "Cat"))),
        "upload": uploads.submit(memory, io.BytesIO(tmx(tu(ja="犬")).encode()), "a.tmx").pk,
    }
    found, wrong = routes("memories"), []
    assert found.keys() == {name for _, name in ALLOWED}, "every route needs a rule"
    for name, parameters in found.items():
        own = ids | {"pk": ids.get(name.split("-")[1].replace("import", "upload")) if "api-" in name else None}
        path = reverse(f"memories:{name}", kwargs={each: own[each.removesuffix("_id")] for each in parameters})
        users = set().union(*(who for (_, route), who in ALLOWED.items() if route == name))
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            allowed = ALLOWED.get((method, name), set())
            for who in clients if allowed else {"stranger", "outsider", "reviser"} - users:
                with transaction.atomic():
                    if name.endswith("restore"):
                        catalog.delete_memory(memory)
                    response = clients[who].generic(method, path, json.dumps({}), "application/json")
                    transaction.set_rollback(True)
                is_refused = response.status_code in (401, 403, 404, 405) or "/login/" in response.get("Location", "")
                if is_refused == (who in allowed):
                    wrong.append((method, name, who, response.status_code))
    assert not wrong, "\n".join(map(str, wrong))
    assert {who for who in SIGNED_IN if get(clients[who], "memories")["count"]} == SEARCH
    assert team.owner.delete(f"/api/{team.path}/").status_code == 204
    assert get(clients["reviewer"], "memories")["count"] == 0
