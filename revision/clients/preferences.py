"""Which engine, languages and glossary are used for the text that a person's programs send."""

from collections.abc import Iterable

from django.conf import settings

from detection.measures.names import DEFAULT_MEASURE
from revision.accounts.models import User
from revision.checks.setup import Setup
from revision.clients.models import Preferences
from revision.engines import catalog
from revision.engines.catalog import EngineChoice, Route
from revision.projects import glossary


def of(owner: User) -> Preferences:
    return Preferences.objects.filter(owner=owner).first() or Preferences(owner=owner)


def is_outside(engine: EngineChoice) -> bool:
    """Tell whether using an engine costs money, or sends the text to another server."""
    return engine.is_paid or bool(engine.destinations)


def engine_of(preferences: Preferences) -> EngineChoice:
    """Return the chosen engine if it may be used, and otherwise the best one that is free and on this machine."""
    engines = catalog.all_engines()
    if (chosen := engines.get(preferences.engine)) and (preferences.allows_outside or not is_outside(chosen)):
        return chosen
    default, *_ = engines.values()
    if not is_outside(default):
        return default
    return min((each for each in engines.values() if not is_outside(each)), key=lambda each: each.is_small)


def sources_of(engines: Iterable[EngineChoice]) -> list[str]:
    return list(dict.fromkeys(route.source for engine in engines for route in engine.routes))


def setup_for(preferences: Preferences, engine: EngineChoice, source: str) -> Setup:
    """Return how text in one of the engine's languages is judged, with the person's terms and chosen glossary."""
    owner, wanted = preferences.owner, Route(source, preferences.target)
    route = wanted if wanted in engine.routes else engine.require_route(source)
    terms = dict.fromkeys(owner.terms, "")
    for member in glossary.usable_by(owner) if preferences.project else ():
        if member.project_id == preferences.project and member.project.source in route:
            terms |= glossary.for_check(owner, member.project_id, engine, *route)
    return Setup(route.source, route.target, engine.name, DEFAULT_MEASURE, settings.ORIKAESHI_THRESHOLD, terms)
