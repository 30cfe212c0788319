"""Publishing a document's translation by a link, and what someone with no account may do there.

A link's key stands after the # of its address. A browser sends that part to no server, so it is in no log and no
Referer. The key is signed and is not stored, so a copy of the database opens no link.
"""

import io
import time
from base64 import urlsafe_b64encode
from datetime import timedelta
from uuid import UUID

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from revision.accounts.requests import full_address
from revision.projects.configuration import require_language
from revision.projects.models import Comment, Document, Membership, PublicLink, Right
from revision.projects.questions import comments, layout
from translation.errors import UserError
from translation.memory.languages import primary

SALT = "revision.projects.public_links"  # changing it would break every link that has been printed
KEY_BYTES = 18
MAX_NOTE = 300
# Each question costs the project a translation. A visitor can pose as another, so the document has a limit too.
QUESTIONS_A_VISITOR, QUESTIONS_A_DOCUMENT, WINDOW = 10, 100, timedelta(hours=1)
REQUESTS_A_MINUTE = 600
QR_KINDS = ["png", "svg"]


class TooManyError(UserError):
    """A public link has been used more than its limits allow."""


def link_of(member: Membership, document: Document) -> PublicLink | None:
    member.require(Right.WORK)
    return PublicLink.objects.filter(document=document).first()


def publish(member: Membership, document: Document) -> PublicLink:
    """Give a document a public link, unless it has one."""
    member.require(Right.MANAGE)
    if document.stage != Document.Stage.READY:
        raise UserError(_("This document has not been imported yet."))
    return PublicLink.objects.get_or_create(document=document)[0]


def revoke(member: Membership, document: Document) -> None:
    """Close a document's link for good. Publishing again makes another."""
    member.require(Right.MANAGE)
    PublicLink.objects.filter(document=document).delete()


def key_of(link: PublicLink) -> str:
    return urlsafe_b64encode(salted_hmac(SALT, link.pk.hex, algorithm="sha256").digest()[:KEY_BYTES]).decode()


def address(request: HttpRequest, link: PublicLink) -> str:
    path = reverse("public:read", args=[link.pk])
    page = full_address(request, path)
    return f"{page}#{key_of(link)}"


def qr_code(request: HttpRequest, link: PublicLink | None, kind: str) -> FileResponse:
    import segno  # needed by no other page

    if link is None or kind not in QR_KINDS:
        raise Http404
    segno.make_qr(address(request, link), error="m").save(file := io.BytesIO(), kind=kind, scale=12, light="white")
    file.seek(0)
    return FileResponse(file, filename=f"qr-code.{kind}")


def find(link_id: UUID, key: str) -> PublicLink | None:
    """Return the link if this is its key, and its document is not in the trash. Each call counts towards its limit."""
    live = PublicLink.objects.filter(document__deleted_at=None, document__project__deleted_at=None)
    link = live.select_related("document__project").filter(pk=link_id).first()
    if link is None or not constant_time_compare(key, key_of(link)):
        return None
    cache.add(counter := f"link-{link.pk}-{int(time.time()) // 60}", 0, 120)
    if cache.incr(counter) > REQUESTS_A_MINUTE:
        raise TooManyError(_("There have been too many requests. Try again in a minute."))
    return link


def language_of(link: PublicLink, wanted: str, accepted: str = "") -> str:
    """Choose the language that is wanted, or else the first that the browser's `Accept-Language` has."""
    languages = link.document.project.languages
    preferred = [primary(each.partition(";")[0]) for each in accepted.split(",")]
    understood = (language for tag in preferred for language in languages if primary(language) == tag)
    return wanted if wanted in languages else next(understood, languages[0])


def ask(
    link: PublicLink, visitor: str, sentence_id: int, language: str, words: str, text: str = "", start: int = 0
) -> Comment:
    """Take a question from someone with no account. `visitor` is anything that tells them from others."""
    document = link.document
    sentence = get_object_or_404(document.sentences, pk=sentence_id)
    require_language(document.project, language)
    if not layout.is_public(document, sentence, language):
        raise Http404
    if len(text) > MAX_NOTE:
        raise UserError(_("A note can have up to %(limit)s characters.") % {"limit": MAX_NOTE})
    with transaction.atomic():
        get_object_or_404(PublicLink.objects.select_for_update(), pk=link.pk)  # so that questions are counted in turn
        same = asked_by(link, visitor).filter(
            sentence=sentence, text=text, question__language=language, question__answer=""
        )
        if repeated := next((each for each in same if each.question.words == words), None):
            return repeated
        recent = document.public_questions.filter(created_at__gt=timezone.now() - WINDOW)
        if (
            recent.filter(visitor=_digest(visitor)).count() >= QUESTIONS_A_VISITOR
            or recent.count() >= QUESTIONS_A_DOCUMENT
        ):
            raise TooManyError(_("Many questions have been sent in the last hour. Please try again later."))
        comment = comments.put_question(None, sentence, language, words, text, start)
        document.public_questions.create(comment=comment, visitor=_digest(visitor))
        return comment


def asked_by(link: PublicLink, visitor: str) -> QuerySet[Comment]:
    own = Comment.objects.filter(public_question__document=link.document, public_question__visitor=_digest(visitor))
    return own.select_related("question")


def _digest(visitor: str) -> str:
    return salted_hmac(f"{SALT}.visitor", visitor, algorithm="sha256").hexdigest()
