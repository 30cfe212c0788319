"""The engines on offer, described without loading any."""

from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from revision.engines.models import CHAINED, DIRECTED, FOLDER, ConfiguredEngine, Scope
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.folders import BUILTIN_FOLDER, fingerprint_of, label_of, pairs_in, round_trips_in
from translation.engines.services.apertium import Apertium
from translation.engines.services.chat import Chat
from translation.errors import UserError

BUILTIN, INSTALLED, LOCAL = "builtin", "installed", "local"
RESERVED_NAMES = (BUILTIN, INSTALLED, LOCAL)


class Route(NamedTuple):
    """Two languages that an engine translates between, there and back."""

    source: str
    target: str


@dataclass(frozen=True)
class EngineChoice:
    name: str
    label: str
    routes: tuple[Route, ...]  # its usual one first
    folder: Path | None = None
    configured: ConfiguredEngine | None = None
    parts: tuple["EngineChoice", ...] = ()

    @property
    def destinations(self) -> list[str]:
        """Return the hosts that text is sent to."""
        if self.parts:
            return sorted({host for part in self.parts for host in part.destinations})
        host = self.configured.service().destination if self.configured and not self.folder else None
        return [host] if host else []

    @property
    def is_small(self) -> bool:
        return self.name == BUILTIN

    @property
    def is_paid(self) -> bool:
        budget = self.configured.monthly_budget if self.configured else None
        return budget is not None or any(part.is_paid for part in self.parts)

    def fingerprint(self, route: Route) -> str:
        """Return a text that changes when the engine's translations can, without loading a model."""
        if self.parts:
            return "+".join(part.fingerprint(route) for part in self.parts)
        if self.folder:
            return fingerprint_of(self.folder)
        assert self.configured is not None
        return self.configured.service().signature(*route)

    def require_route(self, source: str = "", target: str = "") -> Route:
        """Return the route between two languages, or refuse it.

        A language that is left out is the engine's usual one.
        """
        source = source or self.routes[0].source
        for route in self.routes:
            if route.source == source and target in ("", route.target):
                return route
        raise UserError(
            _("%(engine)s does not translate “%(source)s” to “%(target)s” and back.")
            % {"engine": self.label, "source": source, "target": target or "…"}
        )

    def require_allowed(self, scope: Scope | None) -> None:
        if scope and self.destinations and not scope.allows_sending:
            raise EngineError(
                "forbidden", Complaint.SENDS_AWAY.about(engine=self.name, hosts=", ".join(self.destinations))
            )


def installed_folder() -> Path:
    return settings.ORIKAESHI_HOME / "engine"


def all_engines() -> dict[str, EngineChoice]:
    """Return every engine by its name, with the default first."""
    choices = {BUILTIN: _in_folder(BUILTIN, BUILTIN_FOLDER, _("Built-in (small)"))}
    default = BUILTIN
    if pairs_in(installed_folder()):
        choices[default := INSTALLED] = _in_folder(INSTALLED, installed_folder())
    configured = list(ConfiguredEngine.objects.all())
    named = settings.ORIKAESHI_ENGINE
    if named and named not in {*choices, *(row.name for row in configured)}:
        choices[named := LOCAL] = _in_folder(LOCAL, Path(settings.ORIKAESHI_ENGINE).expanduser().resolve())

    # Combinations come last, since they are made of the others.
    for row in sorted(configured, key=lambda row: (row.kind == CHAINED, row.kind == DIRECTED)):
        parts = tuple(choices.get(name) or _absent(name) for name in (row.first, row.second) if name)
        folder = Path(row.folder) if row.kind == FOLDER else None
        label = row.name if parts or folder else f"{row.name} ({row.get_kind_display()})"
        choices[row.name] = EngineChoice(row.name, label, _routes_of(row), folder, row, parts)
        if row.is_default:
            default = row.name
    default = named or default
    return {default: choices[default], **choices}


def rewriting_chat(scope: Scope | None = None) -> EngineChoice | None:
    """Return the chat model that writers may ask for more rewrites."""
    if scope and not scope.allows_sending:
        return None
    return next(
        (each for each in all_engines().values() if each.configured and each.configured.proposes_rewrites), None
    )


def judging_chat(scope: Scope | None = None) -> EngineChoice | None:
    """Return the chat model that gives second opinions: the one that proposes rewrites, or else the first by name."""
    if scope and not scope.allows_sending:
        return None
    row = ConfiguredEngine.objects.filter(kind=Chat.name).order_by("-proposes_rewrites", "name").first()
    return all_engines().get(row.name) if row else None


def require_judging_chat(scope: Scope | None = None) -> EngineChoice:
    if (chat := judging_chat()) is None:
        raise EngineError("missing", Complaint.NO_CHAT.about())
    chat.require_allowed(scope)
    return chat


def find(name: str = "") -> EngineChoice:
    """Return the engine of that name, or the default."""
    choices = all_engines()
    if name and name not in choices:
        raise EngineError("missing", Complaint.NO_ENGINE.about(name=name, names=", ".join(choices)))
    return choices[name or next(iter(choices))]


def find_or_open(name: str = "") -> EngineChoice:
    """Find an engine for the command line, which may also name any folder of models."""
    if name and name not in all_engines() and (folder := Path(name).expanduser()).is_dir():
        return _in_folder(name, folder.resolve())
    return find(name)


def _in_folder(name: str, folder: Path, label: str = "") -> EngineChoice:
    # A folder with no models stays on offer, so that using it names the fault.
    routes = tuple(Route(*pair) for pair in round_trips_in(folder) or [("ja", "en")])
    return EngineChoice(name, label or label_of(folder), routes, folder)


def _routes_of(row: ConfiguredEngine) -> tuple[Route, ...]:
    """List an engine's routes.

    A service translates between any two of its languages. Other kinds are built around the first.
    """
    home = row.languages[0]
    pairs = [Route(*pair) for pair in permutations(row.languages, 2)]
    if row.kind == DIRECTED:
        return tuple(route for route in pairs if route.source == home)
    return tuple(route for route in pairs if home in route or row.kind not in (CHAINED, FOLDER, Apertium.name))


def _absent(name: str) -> EngineChoice:
    return _in_folder(name, settings.ORIKAESHI_HOME / name)
