from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.utils.translation import gettext_lazy as _

from revision.accounts import throttle
from revision.accounts.models import User


class JoinForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        who = (self.cleaned_data.get("username", ""), self.request.META.get("REMOTE_ADDR", ""))
        if not throttle.admit(*who):
            raise forms.ValidationError(
                _("Too many wrong passwords. Try again in %(minutes)s minutes."), params={"minutes": throttle.MINUTES}
            )
        cleaned = super().clean()
        if self.get_user():
            throttle.forgive(*who)
        return cleaned


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)
