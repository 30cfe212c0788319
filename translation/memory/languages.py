"""Language tags as other tools write them: `ja`, `JA-JP`, `ja_JP`, `DA-01`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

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


def merged(tags: Collection[str]) -> list[str]:
    """List the languages that these tags name, in their order.

    `ja` and `ja-JP` are one language, named `ja-JP`. Where there are `en-US` and `en-GB`, `en` comes first for both.
    """
    found = []
    for language in dict.fromkeys(map(primary, tags)):
        regional = [tag for tag in tags if primary(tag) == language != tag]
        found += regional if len(regional) == 1 else [language, *regional]
    return found


def first_pair(tags: Sequence[str]) -> list[str]:
    """Return the first two of these tags that name different languages, or else two regions of one, or else one."""
    wanted = [pair for pair in combinations(tags, 2) if primary(pair[0]) != primary(pair[1])]
    wanted += [pair for pair in combinations(tags, 2) if not compatible(*pair)]
    return list(wanted[0] if wanted else tags[:1])


def share_a_pair(held: Collection[str], others: Collection[str]) -> bool:
    """Tell whether the other tags have two of the languages that are held, or the only one."""
    named = {tag for tag in held if not any(each.startswith(f"{tag}-") for each in held)}
    return sum(any(compatible(tag, other) for other in others) for tag in named) >= min(2, len(named))


def listed(tags: Iterable[str]) -> str:
    return ", ".join(sorted(set(tags))) or gettext("no units")


def pairs(unit: Unit, source: str, target: str) -> Iterator[tuple[Variant, Variant]]:
    """Yield every translation that the unit offers in this direction."""
    for original in unit.variants:
        if compatible(original.language, source):
            for translated in unit.variants:
                if translated is not original and translated.segment and compatible(translated.language, target):
                    yield original, translated
