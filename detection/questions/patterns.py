"""Named regular expressions, which the lexicon and the rules refer to as `<name>`."""

import re
import tomllib
from functools import cache
from pathlib import Path

LEXICON = Path(__file__).with_name("lexicon")

_NAMED: dict[str, str] = tomllib.loads((LEXICON / "patterns.toml").read_text(encoding="utf-8"))


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiles a regular expression in which `<name>` stands for an entry of `patterns.toml`."""
    return re.compile(_expanded(source), re.IGNORECASE | re.MULTILINE)


def _expanded(source: str) -> str:
    return re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: f"(?:{_expanded(_NAMED[name[1]])})", source)
