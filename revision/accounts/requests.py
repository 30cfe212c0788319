from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from revision.accounts.models import User


class SignedInRequest(HttpRequest):
    """For type checking: what the middleware guarantees to a view that needs a signed-in user."""

    user: User
    htmx: HtmxDetails
