"""A sample project. Its sentences are model-written, and its results come from the real engine."""

import io
import secrets
from pathlib import Path

from django.urls import reverse

from revision.accounts.models import User
from revision.engines import catalog
from revision.jobs import turns
from revision.projects import configuration, glossary, members
from revision.projects.documents import uploads
from revision.projects.models import Membership, Role
from translation.errors import UserError

SAMPLES = Path(__file__).with_name("samples")
GLOSSARY = {"Orikaeshi": {}, "稟議書": {"en": "approval request"}, "さくら商事": {"en": "Sakura Trading"}}


def build(owner: User | None, engine: str = "") -> str:
    """Make the sample project, and return its path or, if it has no owner yet, that of a link that makes one."""
    choice = catalog.find(engine)
    if choice.is_paid:
        raise UserError(f"{choice.name} is paid. Choose another engine with --engine, such as builtin.")
    # Someone must own it while it is made, and an account that cannot sign in lets nobody in.
    maker = owner or User.objects.create_user(f"demo-{secrets.token_hex(4)}", is_active=False)
    try:
        member = configuration.create(maker, name="Sample project", source="ja", engines={"en": choice.name})
        _fill(member)
        if owner:
            return reverse("project", args=[member.project_id])
        invitation, path = members.invite(member, Role.OWNER)
        invitation.author = None  # or it would go with the maker's account
        invitation.save()
        return path
    finally:
        if owner is None:
            maker.delete()


def _fill(member: Membership) -> None:
    """Add the glossary and the documents, and analyse them here, so that no worker is needed."""
    for term, translations in GLOSSARY.items():
        glossary.set_term(member, term, translations)
    for path in sorted(SAMPLES.iterdir()):
        document = uploads.upload(member, io.BytesIO(path.read_bytes()), path.name)
        uploads.accept(member, document)
        while document.is_active:
            turns.take_here(document)
        if document.fault:
            raise UserError(f"{path.name} could not be analysed: {document.fault_detail or document.fault}")
