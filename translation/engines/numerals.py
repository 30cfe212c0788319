"""Whether a translation still has a number of its source, in figures or in words."""

import re

NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?", re.ASCII)

# The other ways to write 1 to 12, which translators often spell out.
_SPELLINGS = (
    "one|first|once|single|a|an|january|一|ひと",
    "two|second|twice|both|double|february|二|ふた",
    "three|third|march|三",
    "four|fourth|april|四",
    "five|fifth|may|五",
    "six|sixth|june|六",
    "seven|seventh|july|七",
    "eight|eighth|august|八",
    "nine|ninth|september|九",
    "ten|tenth|october|十",
    "eleven|eleventh|november|十一",
    "twelve|twelfth|noon|december|十二|正午",
)
_SPELT = {
    str(number): re.compile(rf"(?<![a-z])(?:{spellings})(?![a-z])", re.IGNORECASE)
    for number, spellings in enumerate(_SPELLINGS, 1)
}


def is_stated(number: str, translation: str) -> bool:
    digits = _bare(number)
    stated = {_bare(found) for found in NUMBER.findall(translation)}
    # 15時 may become 3 p.m., and 3:00 may become 3時.
    hour = str(int(digits) - 12) if digits in map(str, range(13, 25)) and "p.m" in translation else digits
    spelt = _SPELT.get(digits)
    return number == "00" or bool({digits, hour} & stated) or bool(spelt and spelt.search(translation))


def _bare(number: str) -> str:
    return number.replace(",", "").lstrip("0") or "0"
