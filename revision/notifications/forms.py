"""The forms for a forgotten password, a person's mail and a project's webhook."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from revision.accounts.forms import OwnPasswordForm
from revision.notifications.models import Mailbox


class ForgottenForm(forms.Form):
    username = forms.CharField(label=_("Username or mail address"), max_length=254)


class AddressForm(OwnPasswordForm):
    """It asks for the password, since whoever reads that address can reset it."""

    field_order = ["address"]
    address = forms.EmailField(label=_("Mail address"), max_length=254)


class DigestForm(forms.Form):
    pace = forms.ChoiceField(label=_("Mail me when something new reaches To do"), choices=Mailbox.Pace.choices)
    language = forms.ChoiceField(label=_("Language of the mail"), choices=settings.LANGUAGES)


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook address"),
        max_length=2000,
        widget=forms.URLInput({"data-no-draft": True, "autocomplete": "off"}),
    )
