"""Vary pairs as they are drawn, to teach what corpora lack: masks, copying, fragments and length."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Sequence

from translation.engines.carrying import MASKS
from translation.text.scripts import is_spaced
from translation.training import japanese
from translation.training.corpus import Part
from translation.training.sources import Pair

MAX_SLOTS = 4
FRAGMENT_SHARE = 0.5
# Of the varied pairs, those that get masks. The others get made-up names and numbers, to be copied.
MASK_SHARE = 0.6
EDGE_SHARE = 0.12
_WORD = re.compile(r"[A-Za-z0-9]+(?:[._-][A-Za-z0-9]+)*")


class Variation:
    def __init__(self, parts: Sequence[Part], source: str, target: str) -> None:
        self._languages = [language.partition("-")[0] for language in (source, target)]
        self._spaces = [" " if is_spaced(language) else "" for language in self._languages]
        self._japanese_and_english = sorted(self._languages) == ["en", "ja"]
        self._nouns: dict[str, list[Pair]] = defaultdict(list)
        for part in parts:
            if part.corpus.dictionary and self._japanese_and_english:
                for pair in part.training:
                    headword, gloss = self._japanese_first(pair)
                    if len(headword) > 1 and japanese.is_noun(headword, gloss):
                        self._nouns[gloss].append(pair)
        words = (word for part in parts for pair in part.training[:5000] for word in _WORD.findall(" ".join(pair)))
        self._words = sorted({word for word in words if word.isalpha() and len(word) > 2}) or ["name"]

    def is_casual(self, pair: Pair) -> bool:
        return self._languages == ["en", "ja"] and japanese.is_casual(pair[1], pair[0])

    def joined(self, first: Pair, second: Pair) -> Pair:
        return first[0] + self._spaces[0] + second[0], first[1] + self._spaces[1] + second[1]

    def as_fragment(self, entry: Pair, chance: random.Random) -> Pair:
        """Sometimes turn a dictionary entry into a phrase."""
        if not self._japanese_and_english or chance.random() > FRAGMENT_SHARE:
            return entry
        headword, gloss = self._japanese_first(entry)
        if not japanese.is_noun(headword, gloss):
            return entry
        phrase = self._japanese_first(japanese.fragment(headword, gloss, chance))
        # A bare English noun should come back bare.
        return entry if phrase[0] == gloss else phrase

    def with_stand_ins(self, pair: Pair, chance: random.Random) -> Pair:
        """Put the same masks, names or numbers into both sides."""
        masks = chance.sample(MASKS, MAX_SLOTS + 1) if chance.random() < MASK_SHARE else []
        slots = self._slots(pair)
        for slot in chance.sample(slots, min(len(slots), chance.randint(1, MAX_SLOTS))):
            stand_in = masks.pop() if masks else self._made_up(slot[0], chance)
            source, target = (_replace_once(text, old, stand_in) for text, old in zip(pair, slot, strict=True))
            if source and target:
                pair = source, target
        if masks and chance.random() < EDGE_SHARE:
            # As a mention opens a chat message, and a link or an emoji ends it.
            edge = (masks[0], masks[0])
            pair = self.joined(edge, pair) if chance.random() < 0.4 else self.joined(pair, edge)
        return pair

    def _slots(self, pair: Pair) -> list[Pair]:
        """Finds the words whose counterpart is known: those spelt alike on both sides, and nouns in a dictionary."""
        source_words, target_words = (_WORD.findall(text) for text in pair)
        slots = [(word, word) for word in source_words if word in target_words]
        for word in dict.fromkeys(source_words + target_words):
            slots += [noun for noun in self._nouns.get(word, ()) if noun[0] in pair[0] and noun[1] in pair[1]][:1]
        return slots

    def _made_up(self, like: str, chance: random.Random) -> str:
        if like[0].isdigit():
            # Keeps a day or an hour plausible, and 1 singular.
            return like[0] + re.sub(r"\d", lambda _: chance.choice(string.digits), like[1:])
        word, other = chance.choices(self._words, k=2)
        initials = "".join(chance.choices(string.ascii_uppercase, k=chance.randint(2, 4)))
        code = f"{initials}{chance.choice(['', '-'])}{chance.randrange(10 ** chance.randint(1, 4))}"
        return chance.choice([word.title(), word.title(), word.title() + other.title(), initials, code])

    def _japanese_first(self, pair: Pair) -> Pair:
        """Swaps the sides when Japanese is the target, so it also undoes itself."""
        return pair if self._languages[0] == "ja" else (pair[1], pair[0])


def _replace_once(text: str, old: str, new: str) -> str | None:
    """Returns None unless `old` occurs exactly once, and not inside a longer Latin word, number or katakana word."""
    if text.count(old) != 1:
        return None
    before, _, after = text.partition(old)
    if _same_word(before[-1:] + old[0]) or _same_word(old[-1] + after[:1]):
        return None
    return before + new + after


_same_word = re.compile(r"[A-Za-z0-9]{2}|[ァ-ー]{2}").fullmatch
