"""Spans that must reach the reader exactly as they were written."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce

from translation.text.furigana import furigana
from translation.text.reference_numbers import reference_numbers
from translation.text.scripts import KANA, KANJI, is_spaced, narrowed, primary
from translation.text.spans import Span, merged, runs, without
from translation.text.terms import Terms

_START = r"(?<![A-Za-z0-9_])"
_END = r"(?![A-Za-z0-9_])"
_URL_TEXT = r"[A-Za-z0-9\-._~:/?#@!$&'*+,;=%|\[\]]"
_JAPANESE_WORD = rf"[{KANJI}ァ-ヺー]+"
# Japanese belongs to a URL only straight after / or =, and only up to the next hiragana.
_URL_BODY = rf"(?:{_URL_TEXT}|\({_URL_TEXT}*\)|(?<=[/=]){_JAPANESE_WORD}(?=$|[/\s&#.]|[ぁ-ゖ]))+"
_FILE_TYPES = "pdf|docx?|xlsx?|pptx?|csv|tsv|txt|md|json|ya?ml|xml|html?|zip|png|jpe?g|gif|svg|log|py|js|ts|java|sh|sql"

# :bow: and :+1:, though not the middle of 10:30:45. One in Japanese, unlike 日時:未定:, stands apart from the words.
SHORTCODE = (
    r"(?<![A-Za-z0-9]):(?:[a-z0-9_+'-]{0,40}[a-z][a-z0-9_+'-]{0,40}|[+-]1|100|1234):(?![0-9])"
    rf"|(?<![^\s\u3000。、！？!?:]):[{KANA}{KANJI}ーa-z0-9_-]{{1,30}}:(?![^\s\u3000:])"
)
CUSTOM_EMOJI = r"<a?:\w{1,40}:\d+>"

PATTERNS = {
    "code": r"`[^`\n]+`",
    "link": r"!?\[[^\[\]\n]{0,200}\]\([^()\s]*[./#][^()\s]*\)",
    # Slack's and Discord's mentions, channels, links, times and commands, and those of Google Chat, Teams and Chatwork.
    "chat markup": r"<(?:[@#!][\w!&^.:-]|(?:[a-z][a-z0-9+]{1,15}://|mailto:|tel:|users/|t:\d))[^<>\n]{0,2000}>(?<!-->)"
    rf"|{CUSTOM_EMOJI}|</[\w -]{{1,100}}:\d+>|<at(?:\s[^<>\n]{{0,200}})?>[^<>\n]{{1,100}}</at>"
    r"|\[(?:To:\d+|toall|rp aid=[\w =-]{1,80}"
    r"|(?:picon|piconname|preview id)[:=][\w =]{1,40}|/?(?:info|title|code|qt)|hr)\]",
    "shortcode": SHORTCODE,
    "channel": rf"(?<![^\s\u3000、。(（「])#(?:[A-Za-z][\w-]*|[{KANA}{KANJI}ー\w-]{{1,30}}(?=[\s\u3000]|$))"
    rf"|{_START}#[a-z][\w-]+",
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
_EMOJI = re.compile(f"(?:{SHORTCODE}|{CUSTOM_EMOJI})+", re.ASCII)
_STOPS = str.maketrans({"、": ", ", "。": ". ", "【": "[", "】": "]", "「": "“", "」": "”"})
TERM_RULES = 2  # raised when terms are found or rendered differently, so that stored results become stale


class Protector:
    """Finds URLs, code and the like, and the user's own do-not-translate terms."""

    is_verbatim = False  # whether an engine must see each text as it is, with nothing spelled out or computed

    def __init__(
        self,
        terms: Iterable[str] = (),
        renderings: Mapping[str, Mapping[str, str]] | None = None,
        chinese: Iterable[str] = (),
    ) -> None:
        """`renderings` gives, for a language, the terms that have a fixed translation in it."""
        ordered = sorted({term.strip() for term in terms} - {""}, key=lambda term: (-len(term), term))
        self._chinese = set(chinese)
        self._terms = Terms(ordered, self._chinese)
        self._ordered = ordered
        self._renderings = renderings or {}
        identity = json.dumps([TERM_RULES, ordered, self._renderings], sort_keys=True)
        self.signature = hashlib.sha256(identity.encode()).hexdigest()[:8] if ordered else "none"

    @classmethod
    def for_glossary(cls, glossary: Mapping[str, str], source: str, target: str) -> "Protector":
        """Make the protector of a glossary.

        A term with no translation is kept as it is. One with a translation becomes that, and comes back.
        """
        there = {term: fixed for term, fixed in sorted(glossary.items()) if fixed}
        back = {fixed: term for term, fixed in there.items()}
        chinese = glossary if primary(source) == "zh" else back if primary(target) == "zh" else ()
        return cls([*glossary, *back], {target: there, source: back} if there else None, chinese)

    @cached_property
    def untranslatable(self) -> "Protector":
        """It protects the same, but for the terms that have a translation."""
        translated = {term for renderings in self._renderings.values() for term in renderings}
        return Protector(set(self._ordered) - translated, chinese=self._chinese) if translated else self

    def rendered(self, text: str, language: str) -> str:
        """Return the text with its terms already translated."""
        for span, fixed in reversed(self._fixed_terms(text, language)):
            text = reduce(joined_apart, [text[: span.start], fixed, text[span.end :]])
        return text

    def without_engine(self, text: str, language: str) -> str:
        """Translate a text that has nothing for an engine in it, such as a heading that is made only of terms."""
        if not self._fixed_terms(text, language):
            return text
        if is_spaced(language):
            pieces = runs(text, self.find(text))
            text = "".join(piece if is_kept else narrowed(piece).translate(_STOPS) for piece, is_kept in pieces)
        return self.rendered(text.rstrip(), language)

    def glossary_of(self, text: str, language: str) -> dict[str, str]:
        """Return the text's terms that have a translation in that language."""
        return {span.of(text): fixed for span, fixed in self._fixed_terms(text, language)}

    def _fixed_terms(self, text: str, language: str) -> list[tuple[Span, str]]:
        """A term that is part of a URL or of code is left as it is."""
        if not (renderings := self._renderings.get(language)):
            return []
        literals = _literals(text)
        spans = [span for span in self._terms.find(text) if span.of(text) in renderings]
        return [
            (span, renderings[span.of(text)])
            for span in spans
            if not any(other.start < span.end and span.start < other.end and other != span for other in literals)
        ]

    def find(self, text: str) -> list[Span]:
        return merged([*_literals(text), *self._terms.find(text)])

    def prose(self, text: str) -> str:
        """Return the text that is left for an engine to translate."""
        for span in reversed(self.find(text)):
            text = f"{text[: span.start]} {text[span.end :]}"
        return text


def is_emoji(literal: str) -> bool:
    """Say whether a protected span is only a picture, and so plays no part in the grammar."""
    return not any(map(str.isalnum, literal)) or bool(_EMOJI.fullmatch(literal))


def is_mention(literal: str) -> bool:
    """Say whether a protected span calls on a person or a group, as @hanako and <!here> do."""
    return bool(re.match(r"<?[@＠]|<at\b|<users/|<!(?:here|channel|everyone|subteam)", literal))


def _literals(text: str) -> list[Span]:
    spans = [Span(*match.span()) for match in _BUILT_IN.finditer(text)]
    # The tags of ruby, and a reading in braces, only look like markup and a placeholder.
    if spans and (readings := furigana(text)):
        spans = [span for span in spans if without(span, readings)]
    return spans + reference_numbers(text)


def joined_apart(left: str, right: str) -> str:
    """Join two texts, with a space between if they would otherwise run into one word."""
    return f"{left} {right}" if re.fullmatch("[A-Za-z0-9]{2}", left[-1:] + right[:1]) else left + right
