"""Our languages under the codes that clients know, and telling which of them a text is in."""

from collections.abc import Sequence

from revision.checks import intake
from revision.engines.templatetags.languages import language
from translation.errors import UserError
from translation.text.message import find_sentences
from translation.text.protected import Protector
from translation.text.scripts import primary

AUTO = "auto"
# A client such as LibreOffice checks a paragraph only if its language is listed with its region.
REGIONS = {"ja": ["JP"], "en": ["US", "GB", "AU", "CA", "NZ", "ZA"], "zh": ["CN"], "de": ["DE"], "pt": ["PT", "BR"]}


def codes_of(source: str) -> list[str]:
    return [f"{source}-{region}" for region in REGIONS.get(source, [])] or [source]


def name_of(source: str) -> str:
    return str(language(source))


def listed(sources: Sequence[str]) -> list[dict[str, str]]:
    return [
        {
            "name": f"{name_of(source)} ({code})" if len(codes_of(source)) > 1 else name_of(source),
            "code": primary(source),
            "longCode": code,
        }
        for source in sources
        for code in codes_of(source)
    ]


def named(code: str, sources: Sequence[str]) -> str:
    """Return the source language that a client's code stands for."""
    code = code.replace("_", "-").casefold()
    if fitting := [source for source in sources if primary(source) == primary(code)]:
        return min(fitting, key=lambda source: source.casefold() != code)
    raise UserError(f"'language' must be {AUTO}, or one of these: {', '.join(sources)}.")


def detected(text: str, sources: Sequence[str]) -> tuple[str, float]:
    """Return the source language that most of the text is in, and the share of the text that is."""
    protector = Protector()
    sentences = [each.text for each in find_sentences(text, protector)]
    # Counted in bytes, a Japanese character weighs about as much as the letters that would say the same.
    sizes = {each: len(each.encode()) for each in sentences}
    shares = {
        source: sum(size for each, size in sizes.items() if intake.can_check(each, source, protector))
        for source in sources
    }
    best = max(shares, key=shares.__getitem__)
    return best, shares[best] / (sum(sizes.values()) or 1)
