"""Showing a memory's segments."""

import re
from collections.abc import Collection, Sequence
from html import unescape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from revision.engines.templatetags.languages import language
from revision.memories import units
from translation.formats.tmx.model import Unit
from translation.formats.tmx.segments import plain_text
from translation.markup.chips import CHIP, Code, chipped, chips_in
from translation.markup.fragments import parse
from translation.memory.languages import merged, normalise
from translation.text.changes import Run, changes

register = template.Library()

MOST_NAMED = 4
ORIGINS = {
    units.CORRECTED: _("Corrected by a person"),
    units.APPROVED: _("Approved by a person"),
    units.CORRECTED_AND_APPROVED: _("Corrected and approved"),
}


@register.filter
def language_name(tag: str) -> str:
    return language(normalise(tag))


@register.filter
def language_names(tags: Collection[str]) -> str:
    tags = [tag for tag in merged(tags) if tag in tags]
    if len(tags) > MOST_NAMED:
        return _("%(count)s languages") % {"count": len(tags)}
    return ", ".join(map(language_name, tags))


@register.filter
def origin_of(unit: Unit) -> str:
    origin = units.prop_of(unit, units.ORIGIN)
    parts = [ORIGINS.get(origin, origin), unit.attributes.get("creationid"), units.prop_of(unit, units.DOCUMENT)]
    return " · ".join(map(str, filter(None, parts)))


@register.filter
def chips(text: str, codes: Sequence[Sequence[str]] = ()) -> SafeString:
    """Draw a text with its chips. Each says what it stands for, if the codes are given."""
    titles = {code[0]: code_title(code[1]) for code in codes}
    pieces = re.split(f"({CHIP})", text)
    drawn = (
        format_html('<span class="chip" title="{}">{}</span>', titles.get(each, ""), each) for each in pieces[1::2]
    )
    return format_html_join("", "{}{}", zip(pieces[::2], [*drawn, ""], strict=True))


@register.filter
def has_chips(text: str) -> bool:
    return bool(chips_in(text))


@register.filter
def code_title(markup: str) -> str:
    """Return the native code that an element holds, such as <b>, or else the element itself."""
    return unescape(re.sub("<[^>]*>", "", markup)).strip() or markup.strip() or "↵"


@register.filter
def code_label(code: Code) -> str:
    return str(_("tracked change or note")) if code.kind == "mark" else code_title(code.markup)


@register.filter
def segment(xml: str) -> str:
    return chips(*chipped(parse(xml))) if "<" in xml else plain_text(xml)


@register.filter
def differences(xml: str, query: str) -> list[Run]:
    """Mark how a match's source differs from the query. Nothing is shown if only the tags can differ."""
    return [] if (text := plain_text(xml)) == query else changes(text, query)


@register.filter
def by_phrase(runs: Sequence[Run]) -> list[Run]:
    """Join changed words into phrases.

    A space that is kept between two changed words would shuffle the old words and the new together.
    """
    joined: list[Run] = []
    removed = added = ""
    for place, (kind, text) in enumerate(runs):
        if kind == "kept" and not (text.isspace() and removed and added and place + 1 < len(runs)):
            joined += [Run("removed", removed), Run("added", added), Run(kind, text)]
            removed = added = ""
        else:
            removed, added = removed + text * (kind != "added"), added + text * (kind != "removed")
    return [run for run in [*joined, Run("removed", removed), Run("added", added)] if run.text]


@register.filter
def readable_date(value: str) -> str:
    """Spell out a TMX date such as 20090504T230911Z. Any other value is left as it is."""
    return re.sub(r"\A(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)\d\dZ\Z", r"\1-\2-\3 \4:\5 UTC", value)


@register.filter
def highlighted(xml: str, phrase: str) -> list[tuple[str, bool]]:
    pieces = re.split(f"({re.escape(phrase)})", plain_text(xml), flags=re.IGNORECASE)
    return [(piece, bool(place % 2)) for place, piece in enumerate(pieces)]
