"""Numbers that name something and count nothing: phone, postal, account, order and model numbers."""

import re

from translation.text.scripts import narrowed
from translation.text.spans import Span

_DASH = "[-‐‑‒–—―−ーｰ]"
_START, _END = r"(?<![A-Za-z0-9_])(?<![0-9][.,:/万億兆])", r"(?![A-Za-z0-9_]|[.,:/][0-9])"
# A figure before one of these is an amount, whatever it looks like.
_NO_UNIT = (
    r"(?! ?(?:[円万億兆千年月日時分秒人名個件枚台冊回歳%]|ドル|ユーロ)"
    r"| (?:yen|dollars|euros|people|times|items|units|days|years|hours|[a-z]+illion)\b)"
)
_LABELS = (
    "番号|コード|内線|口座|型番|品番|型式|普通|当座|電話|携帯|〒|(?<![A-Za-z])"
    r"(?i:no\.|number|id|code|pin|zip|tel\.?|fax|phone|ext\.?|extension|account|invoice|serial|model)"
)
_CODE = f"[A-Z]*[0-9][A-Z0-9]*(?:{_DASH}[A-Z0-9]+)*"
_PATTERNS = {
    "postal code": f"〒 ?[0-9]{{3}}{_DASH}?[0-9]{{4}}",
    "international phone": rf"\+[0-9]{{1,3}}(?:(?:{_DASH}| |\.)?(?:\([0-9]{{1,4}}\)|[0-9]{{1,4}})){{2,5}}"
    rf"(?<=[0-9]{{3}})(?<=[0-9() .‐-―−ーｰ-]{{8}})",
    "phone with brackets": rf"(?:0[0-9]{{1,4}} ?)?\([0-9]{{2,4}}\) ?(?:[0-9]{{1,4}}(?:{_DASH}| ))?[0-9]{{4}}{_NO_UNIT}",
    "phone or card with spaces": "0[0-9]{1,4}[ ・][0-9]{2,4}[ ・][0-9]{3,4}|[0-9]{4}(?: [0-9]{4}){2,3}",
    "groups of digits": rf"(?![12][0-9]{{3}}{_DASH}[01]?[0-9]{_DASH}[0-3]?[0-9](?![0-9]))[0-9]+(?:{_DASH}[0-9]+){{2,}}",
    # Not 100-200 or 2023-2024, which are ranges.
    "two groups of digits": rf"(?!(?:1[5-9]|20)[0-9]{{2}}{_DASH}(?:1[5-9]|20)[0-9]{{2}})[0-9]{{3,}}{_DASH}"
    rf"(?:0[0-9]{{2,}}|[0-9]{{4,}}(?<!00)){_NO_UNIT}",
    "leading zero or long": rf"(?:0[0-9]{{2,}}(?:{_DASH}[0-9]+)?|(?<![$¥￥€£])[0-9]{{7,}}(?<!000)){_NO_UNIT}",
    "letters and digits": rf"(?!(?:FY|CY|JPY|USD|EUR|GBP)[0-9])(?:[A-Z]+{_DASH})*"
    rf"(?:[A-Z]+[0-9]{{3}}|[A-Z]+[0-9]+[A-Z]+[0-9]|[A-Z]+{_DASH}[A-Z]*[0-9]|[0-9]+{_DASH}?[A-Z]+{_DASH}?[0-9]{{3}})"
    rf"[A-Z0-9]*(?:{_DASH}[A-Z0-9]+)*",
}
_REFERENCE = re.compile(f"{_START}(?:{'|'.join(_PATTERNS.values())}){_END}")
_LABELLED = re.compile(
    rf"(?:{_LABELS})[)\]】]?(?: is|は、?)? ?[:#]? ?{_START}(?=[A-Z0-9‐-―−ーｰ-]{{3}})({_CODE}){_END}{_NO_UNIT}"
)


def reference_numbers(text: str) -> list[Span]:
    """Find them in half or full width, by their shape or by a label such as 口座番号 or "order number"."""
    # A label run into its number, as in TEL951-2546, is no part of it.
    narrow = re.sub("(?i)(?<![a-z])(?:tel|fax)(?=[:(]?[0-9])", "番号:", narrowed(text))
    if not re.search("[0-9]", narrow):
        return []
    labelled = [Span(*found.span(1)) for found in _LABELLED.finditer(narrow)]
    return [Span(*found.span()) for found in _REFERENCE.finditer(narrow)] + labelled
