"""The forms for joining, signing in and managing accounts."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.hashers import check_password
from django.utils.translation import gettext_lazy as _

from revision.accounts import throttle
from revision.accounts.models import User
from revision.accounts.requests import SignedInRequest

SUSPENDED = _("This account is suspended. Ask an administrator to reinstate it.")


class JoinForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        who = (self.cleaned_data.get("username", ""), throttle.sender_of(self.request))
        _count_attempt(*who)
        cleaned = super().clean()
        if self.get_user():
            throttle.forgive(*who)
        return cleaned

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Tell of a suspension, but only to someone who knows the password."""
        suspended = User.objects.filter(username=self.cleaned_data["username"], is_active=False).first()
        if suspended and suspended.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(SUSPENDED)
        return super().get_invalid_login_error()


class OwnPasswordForm(forms.Form):
    """Asks for the password before a new way into the account is made, in case the device was left signed in."""

    password = forms.CharField(
        label=_("Your password here"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: SignedInRequest) -> None:
        super().__init__(request.POST or None)
        self.request = request

    def clean_password(self) -> str:
        who = (self.request.user.username, throttle.sender_of(self.request))
        _count_attempt(*who)
        # Not the user's own method, which may store a new hash and so end this sign-in.
        if not check_password(self.cleaned_data["password"], self.request.user.password):
            raise forms.ValidationError(_("That is not your password."))
        throttle.forgive(*who)
        return ""


class InvitationForm(forms.Form):
    note = forms.CharField(label=_("Who is it for?"), max_length=100, required=False)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)


def _count_attempt(username: str, sender: str) -> None:
    if not throttle.admit(username, sender):
        raise forms.ValidationError(
            _("Too many wrong passwords. Try again in %(minutes)s minutes."), params={"minutes": throttle.MINUTES}
        )
