"""The engines on offer, described without loading any."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from revision.engines.models import CHAINED, DIRECTED, FOLDER, ConfiguredEngine
from translation.engines.base import EngineError
from translation.engines.folders import BUILTIN_FOLDER, label_of, pairs_in, round_trip_targets

BUILTIN, INSTALLED, LOCAL = "builtin", "installed", "local"
RESERVED_NAMES = (BUILTIN, INSTALLED, LOCAL)


@dataclass(frozen=True)
class EngineChoice:
    name: str
    label: str
    targets: tuple[str, ...]  # the languages that it takes Japanese to and back from
    folder: Path | None = None
    configured: ConfiguredEngine | None = None
    parts: tuple["EngineChoice", ...] = ()

    @property
    def destinations(self) -> list[str]:
        """The hosts that text is sent to."""
        if self.parts:
            return sorted({host for part in self.parts for host in part.destinations})
        host = self.configured.service().destination if self.configured and not self.folder else None
        return [host] if host else []

    @property
    def is_small(self) -> bool:
        return self.name == BUILTIN


def installed_folder() -> Path:
    return settings.ORIKAESHI_HOME / "engine"


def all_engines() -> dict[str, EngineChoice]:
    """By name, with the default first."""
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
        targets = tuple(row.languages[1:]) if row.languages[0] == "ja" else ()
        label = row.name if parts or folder else f"{row.name} ({row.get_kind_display()})"
        choices[row.name] = EngineChoice(row.name, label, targets, folder, row, parts)
        if row.is_default:
            default = row.name
    default = named or default
    return {default: choices[default], **choices}


def checking_engines() -> dict[str, EngineChoice]:
    """Those that take Japanese there and back, with the default first."""
    return {name: choice for name, choice in all_engines().items() if choice.targets}


def rewriting_chat() -> EngineChoice | None:
    """The chat model that writers may ask for more rewrites."""
    return next(
        (each for each in all_engines().values() if each.configured and each.configured.proposes_rewrites), None
    )


def find(name: str = "") -> EngineChoice:
    """The engine of that name, or the default."""
    choices = all_engines()
    if name and name not in choices:
        raise EngineError("missing", f"There is no engine named {name}. There is: {', '.join(choices)}.")
    return choices[name or next(iter(choices))]


def find_or_open(name: str = "") -> EngineChoice:
    """For the command line, which may also name any folder."""
    if name and name not in all_engines() and (folder := Path(name).expanduser()).is_dir():
        return _in_folder(name, folder.resolve())
    return find(name)


def _in_folder(name: str, folder: Path, label: str = "") -> EngineChoice:
    # A folder with no models stays on offer, so that using it names the fault.
    return EngineChoice(name, label or label_of(folder), tuple(round_trip_targets(folder, "ja")) or ("en",), folder)


def _absent(name: str) -> EngineChoice:
    return _in_folder(name, settings.ORIKAESHI_HOME / name)
