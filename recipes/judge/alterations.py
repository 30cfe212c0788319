"""A source is altered in one place, so that its translation is fluent, and wrong about the true source just there."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch.nn import functional

from recipes.judge.swaps import swapped
from translation.training.vocabulary import all_pieces

SWAPPED_SHARE = 0.2
NEIGHBOURS = 30
# The chance that a Japanese word goes on into the next content piece, since nothing marks its end.
GOES_ON = 0.6
MAX_PARTICLES = 2
MAX_DROPPED_SHARE = 0.7
_FUNCTION_WORD = re.compile(
    r"an?|the|of|to|[io]n|at|for|with|by|from|as|and|or|is|am|are|was|were|be(en|ing)?|do(es)?|did|ha(ve|s|d)"
    r"|its?|this|that|there|[stmd]|[rv]e|ll|so|very|just",
    re.IGNORECASE,
)
_JAPANESE_ENDING = re.compile(
    r"(して|て|し|り|い)?い?(ます|ました|ません|ましょう)|(し?て)い[るた]|ください|でした|です[がかねよ]|[のん]です|でしょうか?"
    r"|だろう|だった|である|として|について|という|よう[なに]|こと[がをは]|され[るた]|が(ある|あります)|にな(る|ります)"
)


class Word(NamedTuple):
    """A word is a run of content pieces. These are places in its sentence's pieces."""

    start: int
    end: int
    end_of_particles: int


class Alterer:
    def __init__(
        self, language: str, vocabulary: SentencePieceProcessor, embeddings: torch.Tensor, sample: Sequence[str]
    ) -> None:
        """The embeddings say which pieces are alike, and the sample of sentences supplies other words."""
        self._language = language
        self._vocabulary = vocabulary
        pieces = all_pieces(vocabulary)
        self.is_content = [_is_content(piece, language) for piece in pieces]
        self._opens_word = [piece.startswith("▁") for piece in pieces]
        self._neighbours = _neighbours(embeddings, torch.tensor(self.is_content, device=embeddings.device))
        self._phrases: list[list[int]] = []
        self._words_before: dict[tuple[int, ...], list[list[int]]] = defaultdict(list)
        chance = random.Random(0)
        for ids in vocabulary.encode(list(sample)):
            for start, end, end_of_particles in self._words(ids, chance):
                self._phrases.append(ids[start:end_of_particles])
                self._words_before[tuple(ids[end : end + 1])].append(ids[start:end])

    def altered(self, text: str, chance: random.Random) -> str:
        ids = self._vocabulary.encode(text)
        words = self._words(ids, chance)
        if not words or chance.random() < SWAPPED_SHARE:
            changed = swapped(text, self._language, chance)
            if changed != text or not words:
                return changed
        # Each way is given the chosen word first, and then those after it.
        ways = {self._with_alike_piece: 21, self._with_other_word: 22, self._with_added_phrase: 8}
        onwards = words[chance.randrange(len(words)) :]
        if len(words) > 1:
            ways[self._with_words_dropped] = 24
        if len(onwards) > 1:
            ways[self._with_words_exchanged] = 5
        [way] = chance.choices(list(ways), list(ways.values()))
        return str(self._vocabulary.decode(way(ids, onwards, chance)))

    def _with_alike_piece(self, ids: list[int], words: list[Word], chance: random.Random) -> list[int]:
        at = chance.randrange(words[0].start, words[0].end)
        return [*ids[:at], int(chance.choice(self._neighbours[ids[at]])), *ids[at + 1 :]]

    def _with_other_word(self, ids: list[int], words: list[Word], chance: random.Random) -> list[int]:
        """The new word has been seen before the same next piece, so it tends to be the same part of speech."""
        start, end, _ = words[0]
        others = self._words_before.get(tuple(ids[end : end + 1]), [ids[start:end]])
        return ids[:start] + chance.choice(others) + ids[end:]

    def _with_added_phrase(self, ids: list[int], words: list[Word], chance: random.Random) -> list[int]:
        return ids[: words[0].start] + chance.choice(self._phrases or [[]]) + ids[words[0].start :]

    def _with_words_dropped(self, ids: list[int], words: list[Word], chance: random.Random) -> list[int]:
        last = words[: chance.choice([1, 1, 1, 2, 2, 3, 5])][-1]
        if last.end_of_particles - words[0].start >= MAX_DROPPED_SHARE * len(ids):
            last = words[0]
        return ids[: words[0].start] + ids[last.end_of_particles :]

    def _with_words_exchanged(self, ids: list[int], words: list[Word], chance: random.Random) -> list[int]:
        one, other = words[0], words[: chance.choice([2, 2, 3])][-1]
        exchanged = ids[other.start : other.end] + ids[one.end : other.start] + ids[one.start : one.end]
        return ids[: one.start] + exchanged + ids[other.end :]

    def _words(self, ids: list[int], chance: random.Random) -> list[Word]:
        words: list[Word] = []
        for at, piece in enumerate(ids):
            if self.is_content[piece]:
                goes_on = chance.random() < GOES_ON if self._language == "ja" else not self._opens_word[piece]
                start = words.pop().start if words and words[-1].end == at and goes_on else at
                words.append(Word(start, at + 1, at + 1))
            # The last piece is a full stop, which is no word's particle.
            elif self._language == "ja" and words and at < min(words[-1].end + MAX_PARTICLES, len(ids) - 1):
                words[-1] = words[-1]._replace(end_of_particles=at + 1)
        return words


def _is_content(piece: str, language: str) -> bool:
    text = piece.strip("▁")
    if piece.startswith("<"):
        return False
    if language == "ja":
        is_kana_word = re.fullmatch("[ぁ-ん]{3,}", text) and not _JAPANESE_ENDING.fullmatch(text)
        return bool(is_kana_word or re.search("[一-鿿々ァ-ーA-Za-z0-9]", text))
    # Within a word, a piece such as `for` is content. The short ones are mostly endings, such as `s` and `ll`.
    is_function = _FUNCTION_WORD.fullmatch(text) and (piece.startswith("▁") or len(piece) < 3)
    return bool(re.search(r"\w", text)) and not is_function


def _neighbours(embeddings: torch.Tensor, is_content: torch.Tensor) -> np.ndarray:
    """Returns, for each piece, the content pieces that are most like it."""
    table = functional.normalize(embeddings.float() - embeddings.float().mean(0))
    count = min(NEIGHBOURS, int(is_content.sum()))
    blocks = ((block @ table.T).masked_fill(~is_content, -torch.inf).topk(count).indices for block in table.split(1024))
    return torch.cat(list(blocks)).cpu().numpy()
