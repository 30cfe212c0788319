"""Language tags as other tools write them: `ja`, `JA-JP`, `ja_JP`, `DA-01`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from translation.errors import gettext
from translation.formats.tmx.model import Unit, Variant


@lru_cache(maxsize=1024)
def normalise(tag: str) -> str:
    """Spell a language tag the usual way, as in `en-US` and `zh-Hant`."""
    language, *rest = "".join(tag.split()).replace("_", "-").lower().split("-")
    return "-".join([language, *(part.upper() if len(part) == 2 else part.title() for part in rest)])


@lru_cache(maxsize=1024)
def compatible(one: str, other: str) -> bool:
    """Tell whether two tags can name one language.

    `en` goes with both `en-US` and `en-GB`, which do not go with each other.
    """
    one, other = f"{normalise(one)}-", f"{normalise(other)}-"
    return one.startswith(other) or other.startswith(one)


def primary(tag: str) -> str:
    return normalise(tag).partition("-")[0]


def listed(tags: Iterable[str]) -> str:
    return ", ".join(sorted(set(tags))) or gettext("no units")


def pairs(unit: Unit, source: str, target: str) -> Iterator[tuple[Variant, Variant]]:
    """Yield every translation that the unit offers in this direction."""
    for original in unit.variants:
        if compatible(original.language, source):
            for translated in unit.variants:
                if translated is not original and translated.segment and compatible(translated.language, target):
                    yield original, translated
