"""Every route, as a stranger, as a member of another project, and in each role."""

import copy
import io
import json
import re
from urllib.parse import urlencode
from uuid import uuid4

from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from revision.accounts import invitations
from revision.checks.models import FollowUp, SecondOpinion
from revision.jobs import files
from revision.projects import glossary, members, public_links
from revision.projects.documents import versions
from revision.projects.memories import attachments
from revision.projects.models import Comment, Document, Membership, Project, Succession
from tests.revision.conftest import checked, signed_in
from tests.revision.projects.conftest import Team, post
from tests.revision.routes import routes

OWNER = {"owner"}
REVISE, APPROVE, WORK = OWNER | {"reviser"}, OWNER | {"reviewer"}, OWNER | {"reviser", "reviewer"}
MEMBERS = WORK | {"reader"}
STAFF = {"administrator"}
SIGNED_IN = MEMBERS | STAFF | {"outsider"}
ANYONE = SIGNED_IN | {"stranger"}
AUTHOR = {"reader"}  # of the question

# Who may use each route, for each method. The checks are the owner's, and nobody else's.
RULES = [
    (ANYONE, "GET login join join-project healthz schema api-docs set-language"),
    (ANYONE, "POST login join join-project set-language"),
    (SIGNED_IN, "GET home account change-password compare projects to-do"),
    (SIGNED_IN, "POST logout submit forget account change-password revoke-token compare projects"),
    (SIGNED_IN, "GET api-engine-list api-project-list api-attention-list"),
    (SIGNED_IN, "POST api-check-list api-check-forget api-project-list api-project-join"),
    (STAFF, "GET people engines add-engine edit-engine engine-trial"),
    (STAFF, "POST people change-person add-engine edit-engine test-engine remove-engine"),
    (OWNER, "GET check poll more-cards table underline rewrite-panel rewrites chat-rewrites comparison"),
    (OWNER, "POST retry stop table restore dismiss rewrites chat-rewrites accept save-check"),
    (OWNER, "GET question"),
    (OWNER, "POST second-opinion api-check-second-opinion"),
    (OWNER, "GET second-opinion api-check-second-opinion"),
    (OWNER, "POST clear-question reopen-questions translate-readings"),
    (OWNER, "GET api-check-detail api-check-table api-check-rewrites"),
    (OWNER, "POST api-check-retry api-check-table api-check-rewrites"),
    (OWNER, "GET api-check-chat-rewrites"),
    (OWNER, "POST api-check-stop api-check-dismiss api-check-clear api-check-translate-readings"),
    (OWNER, "POST api-check-chat-rewrites api-check-accept"),
    (OWNER, "DELETE api-check-detail api-check-dismiss api-check-clear"),
    (
        MEMBERS,
        "GET project members read api-project-detail api-member-list api-project-document-list api-document-read",
    ),
    (MEMBERS, "POST read ask api-sentence-ask"),
    (AUTHOR, "POST acknowledge api-comment-acknowledge"),
    (WORK, "GET queue glossary document export-document sentence api-term-list api-queue-list api-document-detail"),
    (WORK, "GET api-document-export api-sentence-detail api-sentence-revisions api-sentence-corrections"),
    (WORK, "GET api-sentence-comments api-sentence-reviews stale-documents api-stale-list"),
    (WORK, "POST correct-sentence save-sentence resolve-comment retry-question api-sentence-corrections"),
    (WORK, "POST api-sentence-comments api-comment-resolve api-comment-retry api-comment-reply"),
    (REVISE, "POST project accept-document analyse-document cancel-document try-wording renew-documents"),
    (REVISE, "POST restore-sentence api-project-document-list api-document-accept api-document-analyse"),
    (REVISE, "POST api-document-cancel api-sentence-revisions api-sentence-restore api-sentence-checks"),
    (WORK, "GET project-memories matches api-attachment-list api-sentence-matches"),
    (WORK, "POST discard-sentence undiscard-sentence api-sentence-discard api-sentence-undiscard"),
    (REVISE, "POST api-stale-analyse carry-tags apply-memory api-attachment-apply"),
    (OWNER, "POST attach-memory attach-new-memory detach-memory api-attachment-list"),
    (OWNER, "DELETE api-attachment-detail"),
    (WORK, "GET versions api-version-list api-sentence-version-earlier"),
    (REVISE, "POST versions propose-version restore-version api-version-list api-version-restore"),
    (REVISE, "GET api-difference-list"),
    (WORK, "GET export-terms api-term-export"),
    (OWNER, "GET edit-term"),
    (OWNER, "POST edit-term import-terms add-underlined-term api-term-import"),
    (OWNER, "PUT api-term-detail"),
    (MEMBERS, "GET api-document-readers-layout"),
    (WORK, "GET sharing link-qr api-document-readers-link api-document-readers-qr"),
    (OWNER, "POST publish-document revoke-link api-document-readers-link"),
    (OWNER, "DELETE api-document-readers-link"),
    (APPROVE, "POST queue-act api-queue-act"),
    (OWNER, "GET project-settings api-invitation-list"),
    (OWNER, "POST project-settings glossary remove-term members change-role remove-member revoke-invitation"),
    (OWNER, "POST delete-project restore-project delete-document restore-document"),
    (OWNER, "POST api-project-restore api-invitation-list api-term-list api-document-restore"),
    (OWNER, "PATCH api-project-detail"),
    (OWNER, "PUT api-member-detail"),
    (OWNER, "DELETE api-project-detail api-member-detail api-invitation-detail api-term-detail api-document-detail"),
]
ALLOWED = {(rule.split()[0], name): who for who, rule in RULES for name in rule.split()[1:]}
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


class Site:
    """One of everything, so that each request is a valid one and only the rules can refuse it."""

    def __init__(self, team):
        self.clients = {role: team.member(role) for role in ("reviser", "reviewer", "reader")}
        self.clients |= {"owner": team.owner, "outsider": Team(team.work).owner, "stranger": Client()}
        self.clients["administrator"] = signed_in("administrator", is_staff=True)
        document, sentence = team.add(), team.queue()[0]
        post(self.clients["reader"], f"sentences/{sentence['id']}/ask", language="en", words="Text")
        check = team.owner.user.checks.get(
            pk=checked(team.owner, team.work, "鯖は結構です。", engine="deepl", measure="paper")["id"]
        )
        check.row.update(comparison=(comparison := uuid4()))
        SecondOpinion.objects.create(parent=check)
        row = check.sentences.get()
        for kind in FollowUp.Kind:
            row.follow_ups.create(kind=kind)
        taken = row.follow_ups.filter(kind="rewrites")
        edit = {"start": 0, "end": 1, "replacement": "Saba", "origin": "name", "verdict": "passed", "score": 1}
        taken.update(result=[edit | {"text": "猫です。", "underlines": [], "is_choice": True}])
        owner = Membership.objects.get(user=team.owner.user)
        invitation, link = members.invite(owner, "reader")
        memory = attachments.attach_new(owner, "Own").memory_id
        self.checked_sentence = row.pk
        current = Document.objects.get(pk=document)
        with files.storing(io.BytesIO("猫です。".encode())) as file:
            versions.copy_of(current, version_of=current, version=0, stage="earlier", file=file)
        public_links.publish(owner, current)
        Succession.objects.create(sentence_id=sentence["id"], earlier_id=sentence["id"])
        self.ids = {
            "project": team.id,
            "document": document,
            "sentence": sentence["id"],
            "comment": Comment.objects.get().pk,
            "member": Membership.objects.get(user=team.member("reader", "spare").user).pk,
            "invitation": invitation.pk,
            "check": check.pk,
            "comparison": comparison,
            "follow_up": taken.get().pk,
            "secret": link.split("/")[-2],
            "memory": memory,
            "user": team.owner.user.pk,
            "term": glossary.set_term(owner, "魚", {}).pk,
            "token": 1,
            "version": 0,
            "number": 0,
            "place": 0,
            "position": 0,
            "name": "deepl",
            "kind": "deepl",
        }
        self.fields = {
            "text": "猫です。",
            "base": 0,
            "number": 0,
            "language": "en",
            "words": "Text",
            "role": "reader",
            "name": "Mail",
            "source": "ja",
            "engines": {"en": "deepl"},
            "measure": "paper",
            "threshold": 0.5,
            "engine-en": "deepl",
            "term-text": "猫",
            "action": "approve",
            "seen": f"{sentence['id']}:0",
            "sentences": [sentence],
            "link": link,
            "memory": memory,
            "memory_id": memory,
        }

    def path(self, name, parameters):
        ids = self.ids | {"pk": self.ids.get(name.split("-")[1]) if name.startswith("api-") else None}
        of_questions = ("question", "clear-question", "reopen-questions", "translate-readings")
        if name in (
            "table",
            "restore",
            "underline",
            "dismiss",
            "rewrite-panel",
            "rewrites",
            "chat-rewrites",
            *of_questions,
        ):
            ids["sentence"] = self.checked_sentence
        if name == "join":
            ids["secret"] = invitations.invite(administrator=False).split("/")[-2]
        return reverse(name, kwargs={each: ids[each.removesuffix("_id")] for each in parameters})

    def status(self, who, method, name, path):
        client, fields = self.clients[who], self.fields
        if name.endswith(("save-sentence", "sentence-comments")):
            fields = fields | {"words": "鯖"}
        cookies = copy.deepcopy(client.cookies)
        with transaction.atomic():
            if re.fullmatch(r"restore-(project|document)|api-(project|document)-restore", name):
                (Project if "project" in name else Document).objects.update(deleted_at=timezone.now())
            if method == "GET":
                response = client.get(path)
            elif path.startswith("/api/"):
                response = client.generic(method, path, json.dumps(fields), "application/json")
            else:
                response = client.generic(method, path, urlencode(fields), "application/x-www-form-urlencoded")
            transaction.set_rollback(True)
        client.cookies = cookies
        is_sent_to_sign_in = response.get("Location", "").startswith("/accounts/login/?next=")
        return 401 if is_sent_to_sign_in else response.status_code


def triers(allowed, users):
    if allowed == ANYONE:  # the schema is slow to make, so not for each role
        return {"stranger", "owner"}
    # A method with no rule is tried by whoever gets furthest without being allowed to use the route at all.
    return ANYONE if allowed else [who for who in ("reader", "outsider", "stranger") if who not in users][:1]


def test_every_route_admits_those_it_should_and_nobody_else(team):
    site, wrong = Site(team), []
    found = routes()
    assert found.keys() == {name for _, name in ALLOWED}, "every route needs a rule"
    for name, parameters in found.items():
        path = site.path(name, parameters)
        users = set().union(*(ALLOWED.get((method, name), ()) for method in METHODS))
        for method in METHODS:
            allowed = ALLOWED.get((method, name))
            for who in triers(allowed, users):
                status = site.status(who, method, name, path)
                if (status in (401, 403, 404, 405)) == (who in (allowed or ())) or (
                    status >= 500 and name != "healthz"
                ):
                    wrong.append((method, name, who, status))
    assert not wrong, "\n".join(map(str, wrong))
