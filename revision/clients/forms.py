from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from revision.clients import preferences
from revision.clients.models import Preferences
from revision.engines import catalog
from revision.engines.catalog import EngineChoice
from revision.engines.templatetags.languages import language
from revision.projects import glossary
from translation.errors import UserError


class AddressForm(forms.Form):
    name = forms.CharField(label=_("Where you will use it"), max_length=100)


class PreferencesForm(forms.Form):
    engine = forms.ChoiceField(label=_("Engine"))
    allows_outside = forms.BooleanField(
        label=_("Allow a paid or outside engine"),
        help_text=_(
            "A browser extension sends all that you type, on any site. Such an engine offers no rewrites here."
        ),
        required=False,
    )
    target = forms.ChoiceField(label=_("Translate into"), required=False)
    project = forms.TypedChoiceField(label=_("Glossary"), required=False, coerce=int, empty_value=None)

    def __init__(self, chosen: Preferences, data: Any = None) -> None:
        in_use = preferences.engine_of(chosen).name
        initial = {name: getattr(chosen, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {"engine": in_use})
        self._chosen, self._engines = chosen, catalog.all_engines()
        targets = dict.fromkeys(route.target for engine in self._engines.values() for route in engine.routes)
        projects = [(member.project_id, member.project.name) for member in glossary.usable_by(chosen.owner)]
        offered: dict[str, list[Any]] = {
            "engine": [(name, _label(engine)) for name, engine in self._engines.items()],
            "target": [("", gettext("The engine's usual language")), *((tag, language(tag)) for tag in targets)],
            "project": [("", gettext("Only my own terms")), *projects],
        }
        for name, choices in offered.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        engine = self._engines[self.cleaned_data["engine"]]
        if preferences.is_outside(engine) and not self.cleaned_data["allows_outside"]:
            raise forms.ValidationError(
                gettext("This engine is paid for or on another server. Tick the box to use it.")
            )
        if self.cleaned_data["target"] not in ("", *(route.target for route in engine.routes)):
            raise forms.ValidationError(gettext("This engine does not translate into that language."))
        try:
            for source in preferences.sources_of([engine]):
                preferences.setup_for(Preferences(owner=self._chosen.owner, **self.cleaned_data), engine, source)
        except UserError as error:
            raise forms.ValidationError(str(error)) from error

    def save(self) -> None:
        Preferences.objects.update_or_create(owner=self._chosen.owner, defaults=self.cleaned_data)


def _label(engine: EngineChoice) -> str:
    if not engine.destinations:
        return engine.label
    sent = gettext("Text is sent to %(hosts)s") % {"hosts": ", ".join(engine.destinations)}
    return f"{engine.label} (↗ {sent})"
