from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from revision.accounts.models import User


class JoinForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)
