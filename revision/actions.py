"""What the views of buttons and small forms share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from revision.accounts.requests import SignedInRequest, page_address
from translation.errors import UserError


def action(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Wrap the view of a button.

    One that returns nothing, or is refused, goes back to the page that the button was on.
    """

    @require_POST
    @wraps(view)
    def respond(request: SignedInRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route) or back(request)
        except UserError as error:
            messages.error(request, str(error))
            return back(request)

    return respond


def back(request: SignedInRequest) -> HttpResponse:
    return redirect(page_address(request))


@contextmanager
def refusals_in(form: forms.BaseForm) -> Iterator[None]:
    """Show a refusal as an error of the form, so that what was typed comes back with the reason."""
    try:
        yield
    except UserError as error:
        form.add_error(None, str(error))
