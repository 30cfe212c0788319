"""The exchange with the OpenID Connect provider. Authlib does the protocol, and checks the provider's signature."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from revision.accounts.requests import full_address
from translation.errors import UserError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10


def begin(request: HttpRequest, errand: dict[str, Any]) -> str:
    """Return the address of the provider's page. The errand is kept until the person comes back from it."""
    client, back = _client(), full_address(request, reverse("accounts:provider-return"))
    with _failures():
        visit = client.create_authorization_url(back)
    client.save_authorize_data(request, redirect_uri=back, errand=errand, **visit)
    return visit["url"]


def finish(request: HttpRequest) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what the provider says of the person who has come back, and their errand."""
    client = _client()
    visit = client.framework.get_state_data(request.session, request.GET.get("state"))
    if not visit or request.GET.get("error") == "access_denied":
        raise UserError(_("That sign-in was cancelled or has expired. Try again."))
    with _failures():
        expected = {"iss": client.load_server_metadata()["issuer"], "aud": settings.ORIKAESHI_OIDC_CLIENT_ID}
        checks = {name: {"essential": True, "value": value} for name, value in expected.items()}
        token = client.authorize_access_token(request, claims_options=checks)
        claims = dict(token["userinfo"])
        if "email_verified" not in claims:  # a provider may keep the address out of its signed token
            more = client.userinfo(token=token)
            claims |= {name: more.get(name) for name in ("email", "email_verified")}
    return claims, visit["errand"]


def _client() -> Any:
    from authlib.integrations.django_client import OAuth  # slow to import, and most sites have no provider

    return OAuth().register(
        "provider",
        client_id=settings.ORIKAESHI_OIDC_CLIENT_ID,
        client_secret=settings.ORIKAESHI_OIDC_CLIENT_SECRET,
        server_metadata_url=f"{settings.ORIKAESHI_OIDC_ISSUER}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email", "code_challenge_method": "S256", "default_timeout": TIMEOUT_SECONDS},
    )


@contextmanager
def _failures() -> Iterator[None]:
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError

    try:
        yield
    except (AuthlibBaseError, JoseError, OSError, KeyError, RuntimeError, ValueError) as error:
        logger.warning("The sign-in provider failed: %r", error)
        raise UserError(_("Your organisation's sign-in did not work. Try again, or tell an administrator.")) from error
