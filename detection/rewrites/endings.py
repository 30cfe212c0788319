"""Giving one predicate the tense, negation and politeness that another has in a sentence."""

import re
from collections.abc import Sequence

from detection.syntax.inflection import forms, kind_of
from translation.text.spans import Span
from translation.text.words import Lexeme, Word

_ASKS = "か(?!ら)|でしょ|だろ|らし|みたい|なら|[?？]"  # what follows a noun without its だ
# Forms that are only the start of a word, or that end like another, are known by what follows.
_FOLLOWED_BY = {
    "stem": "[、，]|ま[すせし]|た[いくかがげ]|ながら|つつ|そう|やす|にく|づら|すぎ|過ぎ|なさ|に[行来いきく]"
    "|始め|続け|次第|(?:本当に|誠に)?ありがと",
    **dict.fromkeys(["passive", "causative", "potential"], "[るてたまなず、]|れば|よう|そう"),
    "imperative": "[。！!よ」]|と|$",
    "adverbial": "(?![てたはも]|な[いかく]|ありま)",
    "root": f"そう|すぎ|{_ASKS}",
}
# Prohibitions, duties and aims, which can follow a verb of action and not a state.
_ONLY_AFTER_ACTIONS = re.compile("な[。！]|べき|まい|こと|ように|ため|つもり")


def carry_over(text: str, words: Sequence[Word], start: int, old: str, new: str) -> tuple[Span, str] | None:
    """Find where `old` stands inflected at `start`, and inflect `new` to stand there. Return None if it cannot."""
    options = [old]
    if kind_of(old) == "verb" and _is_state(new) and not _is_state(old):
        # 手が空いていたら is 暇だったら: a verb's resulting state answers to an adjective.
        options[:0] = [forms(old)["te"][0] + ending for ending in ("いる", "る")]
    for citation in options:
        if found := _forms_at(text, words, start, citation):
            end, names = found
            after = next((word.lexeme for word in words if word.start == end), None)
            name = _counterpart(names, text[end:], after, citation, new)
            if not name or name not in forms(new):
                return None
            # 見てる's form ends inside the word てる.
            word_end = next(word.end for word in words if word.end >= end)
            return Span(start, word_end), forms(new)[name][0] + text[end:word_end]
    return None


def _forms_at(text: str, words: Sequence[Word], start: int, citation: str) -> tuple[int, list[str]] | None:
    """Find the end of the longest form that stands there, and the names that it may have."""
    ends = {word.end for word in words} | {word.start + 1 for word in words if word.lexeme.lemma == "てる"}
    found: dict[int, list[str]] = {}
    for name, spellings in forms(citation).items():
        for end in (start + len(spelling) for spelling in spellings if text.startswith(spelling, start)):
            is_whole = end in ends or name in ("passive", "causative", "potential")
            if is_whole and re.match(_FOLLOWED_BY.get(name, ""), text[end:]):
                found.setdefault(end, []).append(name)
    return max(found.items(), default=None)


def _counterpart(names: Sequence[str], rest: str, after: Lexeme | None, old: str, new: str) -> str | None:
    """Return the form that `new` needs, or None if it cannot stand before what follows."""
    name = names[0]
    if "passive" in names and "potential" in names:
        return name if forms(new).get("passive") == forms(new).get("potential") else None
    if name in ("attributive", "explanatory") or (name == "root" and re.match(_ASKS, rest)):
        name = "plain"
    if name == "te" and kind_of(old) != kind_of(new) and not re.match("[、，]|すみ|申し訳|困", rest):
        # ている, てください and ではある each belong to one kind of predicate.
        is_conjunction = after is not None and after.pos not in ("動詞", "形容詞", "助動詞", "助詞", "補助記号")
        return name if is_conjunction else None
    # 空いた is a change of state, which 暇だった is not; and only an action is intended or forbidden.
    suits_state = name in ("plain", "polite", "te", "ba") or name.startswith("negative")
    if _is_state(new) and not _is_state(old) and (_ONLY_AFTER_ACTIONS.match(rest) or not suits_state):
        return None
    return _copula_before(rest, after) if name == "plain" and kind_of(new) == "copula" else name


def _copula_before(rest: str, after: Lexeme | None) -> str:
    if re.match(_ASKS, rest):
        return "root"
    if after and after.subpos == "準体助詞":
        return "explanatory"
    return "attributive" if after and after.pos in ("名詞", "代名詞", "接頭辞", "形状詞") else "plain"


def _is_state(citation: str) -> bool:
    return kind_of(citation) != "verb" or citation.endswith(("ている", "でいる", "てる", "でる", "ある"))
