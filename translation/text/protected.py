"""Spans that must reach the reader exactly as they were written."""

import hashlib
import re
from collections.abc import Iterable

from translation.text.scripts import KANA, KANJI
from translation.text.spans import Span, merged

_START = r"(?<![A-Za-z0-9_])"
_END = r"(?![A-Za-z0-9_])"
_URL_TEXT = r"[A-Za-z0-9\-._~:/?#@!$&'*+,;=%|\[\]]"
_JAPANESE_WORD = rf"[{KANJI}ァ-ヺー]+"
# Japanese belongs to a URL only straight after / or =, and only up to the next hiragana.
_URL_BODY = rf"(?:{_URL_TEXT}|\({_URL_TEXT}*\)|(?<=[/=]){_JAPANESE_WORD}(?=$|[/\s&#.]|[ぁ-ゖ]))+"
_FILE_TYPES = "pdf|docx?|xlsx?|pptx?|csv|tsv|txt|md|json|ya?ml|xml|html?|zip|png|jpe?g|gif|svg|log|py|js|ts|java|sh|sql"

PATTERNS = {
    "code": r"`[^`\n]+`",
    "url": rf"{_START}(?:[a-z][a-z0-9+]{{1,15}}://|www\.){_URL_BODY}(?<![.,;:!?'\]])",
    "mail address": r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
    "mention": rf"{_START}[@＠](?:[A-Za-z0-9_]+(?:[.-][A-Za-z0-9_]+)*|[{KANJI}ァ-ヺー]+|[{KANA}ー]+(?=\s))",
    "placeholder": r"\{\{[^{}\n]{1,80}\}\}|[$%]?\{[^{}\s]{0,80}\}|%(?:\d+\$|\(\w+\))?(?:\.\d+)?[sdif@](?![a-z])"
    r"|%[A-Z_]+%|\$[A-Z_][A-Z0-9_]+",
    "markup": r"</?[A-Za-z][A-Za-z0-9:-]*(?:\s[^<>\n]{0,200})?/?>|&(?:[a-z]{2,8}|#\d{1,7});",
    "ticket": rf"{_START}(?:[A-Z][A-Z0-9]{{1,15}}(?:-\d+)+|(?:[A-Z]{{1,8}})?#\d+){_END}|＃\d+",
    "version": rf"{_START}(?:[vV](?:er\.? ?)?\d+(?:\.\d+)*|\d+(?:\.\d+){{2,}})(?:[-+][A-Za-z0-9]+(?:\.\d+)*)?{_END}",
    "path": r"(?:[A-Za-z]:\\|\\\\)[\w\\.$-]*[A-Za-z0-9_\\]|(?<![A-Za-z0-9_./<])~?/[A-Za-z_.][\w.-]*(?:/[\w.-]*\w)+/?",
    "file": rf"(?<![A-Za-z0-9_./-])[A-Za-z0-9_./-]+\.(?:{_FILE_TYPES}){_END}",
    "identifier": r"(?<![A-Za-z0-9_.])(?:[A-Za-z_][A-Za-z0-9_.]*\(\)|_*[A-Za-z][A-Za-z0-9]*(?:_+[A-Za-z0-9]+)+_*)",
    "option": r"(?<![A-Za-z0-9-])--[a-z][a-z-]*[a-z]",
    "emoji": "[\U0001f000-\U0001faff\u2600-\u2604\u2607-\u27bf\u2b50\u2b55]"
    "[\U0001f000-\U0001faff\u2600-\u27bf\u200d\ufe0f]*",
}
_BUILT_IN = re.compile("|".join(f"(?:{pattern})" for pattern in PATTERNS.values()), re.ASCII)


class Protector:
    """Finds URLs, code and the like, and the user's own do-not-translate terms."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        ordered = sorted({term.strip() for term in terms} - {""}, key=lambda term: (-len(term), term))
        self._terms = re.compile("|".join(map(_term_pattern, ordered))) if ordered else None
        self.signature = hashlib.sha256("\n".join(ordered).encode()).hexdigest()[:8] if ordered else "none"

    def find(self, text: str) -> list[Span]:
        matches = [*_BUILT_IN.finditer(text), *(self._terms.finditer(text) if self._terms else ())]
        return merged(Span(*match.span()) for match in matches)

    def prose(self, text: str) -> str:
        """The text that is left for an engine to translate."""
        for span in reversed(self.find(text)):
            text = f"{text[: span.start]} {text[span.end :]}"
        return text


def _term_pattern(term: str) -> str:
    """A Latin term matches whole words only: `Go` is not in `Google`."""
    before, after = (edge if re.match("[A-Za-z0-9]", term[at]) else "" for edge, at in ((_START, 0), (_END, -1)))
    return before + re.escape(term) + after
