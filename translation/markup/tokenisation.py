"""The complete and partial tokenisations of Du et al. (2010), made reversible.

A rule says whether two tokens have a space between them. Where the text differs from the rule, FLIP stands between
them. Any white space but a single space between tokens is itself a token, written as ESCAPE and its code point.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from translation.markup.fragments import ENTITY, TAG
from translation.text.scripts import holds_japanese
from translation.text.spans import Span
from translation.text.words import Analysable, words

# Engines apply NFKC and may mask pictographs. These two survive both.
FLIP, ESCAPE = "¬", "¤"
_WORD = r"[\p{L}\p{M}\p{N}]+"
# The name of an escaped tag inside a code, such as the `/b` of `&lt;/b&gt;`.
_NATIVE_NAME = r"(?<=&lt;)[:/]?\w[\w:.-]*"
# A word in any script that has spaces between its words.
_SPACED_WORD = regex.compile(r":?[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]+", regex.V1)
# Code points stop at U+3FFF, past the last white space, so that an engine cannot make up a surrogate.
_ESCAPED = regex.compile(rf"{ESCAPE}([0-9a-f]{{1,3}}|[0-3][0-9a-f]{{3}})")
# A code that holds a start tag or an end tag, such as <ph>&lt;b&gt;</ph>, is spaced as that tag would be.
_ENDS_WITH_OPENING_CODE = regex.compile(r"(?r)(?:</bpt>|&lt;[^/&][^&]*(?<!/)&gt;</(?:ph|it|ut)>)\Z")
_CLOSING_CODE = regex.compile(r"<ept|<(?:ph|it|ut)[^<>]*>&lt;/")
_CODE_TOKENS = 24
_STOPS = frozenset(",.;:!?)")


@dataclass(frozen=True)
class Tokenisation:
    token: regex.Pattern[str]
    encoded_token: regex.Pattern[str]

    def tokens(self, fragment: str) -> list[str]:
        """Split a fragment into its tokens, as the paper prints and counts them."""
        if holds_japanese(fragment, "ja"):
            found = [span.of(fragment) for span in self._spans(fragment)]
        else:
            found = self.token.findall(fragment)
        return [token for token in found if not token.isspace()]

    def encode(self, fragment: str) -> str:
        """Turn a fragment into a line for an engine to be trained on or to translate."""
        spans = list(self._spans(fragment))
        tokens = [span.of(fragment) for span in spans]
        spaced = [False, *(before.end < after.start for before, after in pairwise(spans))]
        return " ".join(
            f"{FLIP} " * (spaced[place] != _is_usually_spaced(tokens, place)) + _escaped(token)
            for place, token in enumerate(tokens)
        )

    def decode(self, line: str) -> str:
        """Turn a line back into exactly the fragment that was encoded. Any other line gets a fair reading."""
        found = self.encoded_token.findall(line)
        tokens = [chr(int(code[1], 16)) if (code := _ESCAPED.fullmatch(token)) else token for _, token in found]
        return "".join(
            " " * (place > 0 and bool(flip) != _is_usually_spaced(tokens, place)) + tokens[place]
            for place, (flip, _) in enumerate(found)
        )

    def _spans(self, fragment: str) -> Iterator[Span]:
        for match in self.token.finditer(fragment):
            if match[0].isascii() or not (match[0].isalnum() and holds_japanese(match[0], "ja")):
                yield Span(*match.span())
                continue
            cuts = {0, len(match[0]), *(word.start for word in words(Analysable.of(match[0])))}
            yield from (Span(*pair) for pair in pairwise(match.start() + cut for cut in sorted(cuts)))


def _keeping(*whole: str) -> Tokenisation:
    token = "|".join([*whole, _WORD, r"(?!(?<=\S) \S)."])
    encoded = "|".join([*whole[:1], rf"[^\s{FLIP}]+"])
    return Tokenisation(regex.compile(token, regex.DOTALL), regex.compile(rf"({FLIP} *)?({encoded})", regex.DOTALL))


TOKENISATIONS = {"complete": _keeping(), "partial": _keeping(TAG, ENTITY, _NATIVE_NAME)}


def _escaped(token: str) -> str:
    return f"{ESCAPE}{ord(token):x}" if token.isspace() or token in (FLIP, ESCAPE) else token


def _is_usually_spaced(tokens: Sequence[str], place: int) -> bool:
    """Tell whether the rule puts a space before this token.

    Words are set off from each other, from a stop before them, and from the outside of a pair of tags.
    """
    if place == 0:
        return False
    before, token = tokens[place - 1], tokens[place]
    earlier = "".join(tokens[max(0, place - 4) : place])
    if _SPACED_WORD.fullmatch(token):
        ends_pair = before.startswith("</") or (before == ">" and earlier.startswith("</"))
        if ends_pair and _ENDS_WITH_OPENING_CODE.search("".join(tokens[max(0, place - _CODE_TOKENS) : place])):
            return False
        is_stop = before in _STOPS and not regex.search(rf"{ENTITY}:?$|\d[.,]$", earlier)
        return ends_pair or is_stop or bool(_SPACED_WORD.fullmatch(before))
    opens = token == "(" or (token[0] == "<" and not "".join(tokens[place : place + 2]).startswith("</"))
    if opens and _CLOSING_CODE.match("".join(tokens[place : place + _CODE_TOKENS])):
        return False
    return opens and (before in (",", ".", ":") or bool(_SPACED_WORD.fullmatch(before)))
