import re
from pathlib import Path
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from revision.engines import catalog
from revision.engines.models import CHAINED, DIRECTED, FOLDER, ConfiguredEngine
from revision.engines.sealed_fields import Locked, seal, unseal
from translation.engines.base import EngineError
from translation.engines.folders import pairs_in
from translation.engines.services import SERVICES
from translation.engines.services.chat import Chat
from translation.engines.trial import SAMPLES

DEFAULT_BUDGET = 500_000
SECRETS = ("url", "key")
TYPED_KEY = "typed_key"
PART_LABELS = {
    DIRECTED: (_("Engine for the way there"), _("Engine for the way back")),
    CHAINED: (_("Engine to and from English"), _("Engine from English onward")),
}


class LanguagesField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        tags = re.findall(r"[^\s,、，;]+", super().clean(value).replace("_", "-"))
        if not all(re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}", tag) for tag in tags):
            raise forms.ValidationError(_("Use language codes such as ja, en, fr or zh-Hant."))
        languages = list(dict.fromkeys(tag[:3].lower() + tag[3:] for tag in tags))
        if len(languages) < 2 or languages[0] not in SAMPLES:
            raise forms.ValidationError(_("Start with ja or en, and follow it with at least one other language."))
        return languages


class EngineForm(forms.ModelForm):
    """An engine's settings, with only the fields that its kind needs.

    A saved key or address never goes back to the browser.
    """

    languages = LanguagesField(
        label=_("Languages"),
        help_text=_("The language that your writers use most, then the others."),
    )
    first = forms.ChoiceField()
    second = forms.ChoiceField()

    class Meta:
        model = ConfiguredEngine
        fields = [
            "name", "url", "key", "region", "model", "formality", "folder", "first", "second",
            "languages", "monthly_budget", "proposes_rewrites", "is_default",
        ]  # fmt: skip
        widgets = {
            "url": forms.TextInput(attrs={"data-no-draft": True}),
            "key": forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        }
        help_texts = {
            "name": _("Letters, digits and hyphens. Commands and the API use this name."),
            "formality": _("How politely its translations address the reader. Back translations are left alone."),
            "folder": _("A folder on the workers' machine that holds ja-en/, en-ja/ and so on."),
            "monthly_budget": _("Every part of a sentence is sent twice, so a check costs many times its length."),
        }

    def __init__(self, data: Any, instance: ConfiguredEngine) -> None:
        if data and not data.get("key") and (kept := unseal(data.get(TYPED_KEY, ""), TYPED_KEY)):
            data = data.copy()
            data["key"] = kept
        super().__init__(data, instance=instance)
        self._saved = {name: getattr(instance, name) for name in SECRETS}
        required, optional = _settings_of(instance.kind)
        for name in set(self.fields) - {"name", "languages", "is_default", *required, *optional}:
            del self.fields[name]
        for name in required:
            self.fields[name].required = not self._saved.get(name)
        for name in filter(self._saved.get, SECRETS):
            self.initial[name] = ""
            self.fields[name].help_text = _("Saved. Leave this empty to keep it.")
        for name in [name for name in SECRETS if isinstance(self._saved[name], Locked)]:
            self.fields[name].required = True
            self.fields[name].help_text = _("It was saved under another secret key of this site. Enter it again.")
        # A refused form carries the key that was typed, sealed, so that it is neither shown nor lost.
        self.typed_key = seal(data["key"], TYPED_KEY) if data and data.get("key") and "key" in self.fields else ""
        if self.typed_key:
            self.fields["key"].required = False
            self.fields["key"].help_text = _("The key that you typed is remembered. Leave this empty to use it.")
        if instance.pk:
            self.fields["name"].disabled = True  # checks and combinations refer to it
        else:
            self.initial["languages"] = ["en", "es"] if instance.kind == "apertium" else ["ja", "en"]
            self.initial["monthly_budget"] = DEFAULT_BUDGET if "monthly_budget" in required else None
        for name, label in zip(("first", "second"), PART_LABELS.get(instance.kind, ()), strict=False):
            self.fields[name] = forms.ChoiceField(label=label, choices=_parts_for(instance.kind))

    def clean_name(self) -> str:
        if self.cleaned_data["name"] in catalog.RESERVED_NAMES:
            raise forms.ValidationError(_("This name is reserved."))
        return self.cleaned_data["name"]

    def clean_folder(self) -> str:
        folder = Path(self.cleaned_data["folder"]).expanduser()
        if not folder.is_absolute() or not pairs_in(folder):
            raise forms.ValidationError(_("Give the full path of a folder that holds models, as in ja-en/model.bin."))
        return str(folder)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        super().clean()
        moved = cleaned.get("url") and cleaned["url"] != self._saved["url"]
        if moved and self._saved["key"] and not cleaned.get("key"):
            # Otherwise the saved key could be read by sending it to a server of one's own.
            self.add_error("key", _("Enter the key again when you change the address."))
        for name in self.fields.keys() & set(SECRETS):
            cleaned[name] = cleaned.get(name) or self._saved[name]
        if self.instance.kind in SERVICES and not self.errors:
            settings = {name: cleaned.get(name, "") for name in ("url", "key", "region", "model")}
            try:
                ConfiguredEngine(kind=self.instance.kind, **settings).service()
            except EngineError as error:
                raise forms.ValidationError(str(error)) from error
        return cleaned

    @transaction.atomic
    def save(self, commit: bool = True) -> ConfiguredEngine:
        if self.instance.is_default:
            ConfiguredEngine.objects.update(is_default=False)
        return super().save(commit)


def _settings_of(kind: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the required and the optional settings of a kind of engine."""
    if service := SERVICES.get(kind):
        optional = service.optional + (("proposes_rewrites",) if service is Chat else ())
        if service.paid:
            return (*service.required, "monthly_budget"), optional
        return service.required, (*optional, "monthly_budget")
    return ("folder",) if kind == FOLDER else ("first", "second"), ()


def _parts_for(kind: str) -> list[tuple[str, str]]:
    """List the engines that a combination may hold.

    A chain may hold a two-way pair, but no combination holds itself.
    """
    allowed = {DIRECTED} if kind == CHAINED else set()
    return [
        (name, choice.label)
        for name, choice in catalog.all_engines().items()
        if not (choice.parts and choice.configured) or choice.configured.kind in allowed
    ]
