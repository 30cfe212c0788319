"""Numbers in Japanese and English: whether a translation still has one, and 万 against million."""

import re
from decimal import Decimal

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
_JAPANESE_SCALES = {"兆": 10**12, "億": 10**8, "万": 10**4}
_ENGLISH_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_JAPANESE_TERM = re.compile(rf"({NUMBER.pattern})(千?)([兆億万]?)", re.ASCII)
_JAPANESE_AMOUNT = re.compile(rf"(?:{NUMBER.pattern}(?:千?[兆億万]|千))+(?:{NUMBER.pattern})?", re.ASCII)
_ENGLISH_AMOUNT = re.compile(rf"({NUMBER.pattern}) (trillion|billion|million)\b", re.ASCII)
# Longer than any amount, and well within what Decimal holds exactly.
MAX_AMOUNT_LENGTH = 20


def is_stated(number: str, translation: str) -> bool:
    digits = _bare(number)
    stated = {_bare(found) for found in NUMBER.findall(translation)}
    # 15時 may become 3 p.m., and 3:00 may become 3時.
    hour = str(int(digits) - 12) if digits in map(str, range(13, 25)) and "p.m" in translation else digits
    spelt = _SPELT.get(digits)
    return number == "00" or bool({digits, hour} & stated) or bool(spelt and spelt.search(translation))


def scaled_numbers(text: str, target: str) -> list[tuple[int, int, str]]:
    """Where the text has amounts such as 3億 or 1.5 million, and how the target writes them. Small models miscount."""
    if target.startswith("en"):
        amounts, convert = _JAPANESE_AMOUNT.finditer(text), _in_english
    elif target.startswith("ja"):
        amounts, convert = _ENGLISH_AMOUNT.finditer(text), _in_japanese
    else:
        return []
    return [(*amount.span(), convert(amount)) for amount in amounts if len(amount[0]) <= MAX_AMOUNT_LENGTH]


def _in_english(amount: re.Match[str]) -> str:
    value = group = Decimal(0)
    for digits, thousand, scale in _JAPANESE_TERM.findall(amount[0]):
        group += Decimal(_bare(digits)) * (1000 if thousand else 1)
        if scale:
            value, group = value + group * _JAPANESE_SCALES[scale], Decimal(0)
    value += group
    for name, size in _ENGLISH_SCALES.items():
        if value >= size and value % (size // 1000) == 0:
            return f"{(value / size).normalize():,f} {name}"
    return f"{value.normalize():,f}"


def _in_japanese(amount: re.Match[str]) -> str:
    rest = int(Decimal(_bare(amount[1])) * _ENGLISH_SCALES[amount[2]])
    text = ""
    for name, size in _JAPANESE_SCALES.items():
        count, rest = divmod(rest, size)
        text += f"{count}{name}" if count else ""
    return f"{text}{rest}" if rest or not text else text


def _bare(number: str) -> str:
    return number.replace(",", "").lstrip("0") or "0"
