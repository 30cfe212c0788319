"""Cut the encoder's 250,000 pieces down to those that one language needs."""

import string
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from unicodedata import normalize

import numpy as np
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from translation.engines.carrying import MASKS
from translation.markup.fragments import parse
from translation.markup.tokenisation import ESCAPE, FLIP, TOKENISATIONS
from translation.training.corpus import Part
from translation.training.pretrained import PretrainedEncoder

START, END = 1, 2
# The decoder starts from one of these, in place of <s>, on pairs to learn from but not to imitate.
CASUAL, TERSE = 3, 4
SAMPLE_PAIRS = 50_000
# How far a piece's rank follows the encoder's general text rather than ours.
GENERAL_SHARE = 0.35
TAG_PAIRS = 5000
# The rarer tokens of tags are spelt in pieces, like any unknown word.
WHOLE_TOKENS = 100
WHOLE_TOKEN_USES = 10


def prune(
    encoder: PretrainedEncoder, parts: Sequence[Part], side: int, size: int, whole: Sequence[str] = ()
) -> SentencePieceProcessor:
    """Returns a SentencePiece model of at most `size` pieces for the source (side 0) or the target (side 1)."""
    full = ModelProto.FromString(encoder.pieces.serialized_model_proto())
    pruned = ModelProto(trainer_spec=full.trainer_spec, normalizer_spec=full.normalizer_spec, pieces=full.pieces[:3])
    for piece in ("<casual>", "<terse>"):
        pruned.pieces.add(piece=piece, type=ModelProto.SentencePiece.CONTROL)
    for piece in (*MASKS, *_lacking(encoder.pieces, whole)):
        pruned.pieces.add(piece=piece, type=ModelProto.SentencePiece.USER_DEFINED)

    counts = piece_counts(encoder.pieces, parts, side)
    # A character is needed to spell any pruned piece that holds it.
    for texts, weight in _samples(parts, side):
        for character, count in Counter("".join(texts)).items():
            counts[encoder.pieces.piece_to_id(character)] += weight * count
    counts[encoder.pieces.piece_to_id(list("▁" + string.ascii_letters + string.digits + string.punctuation))] = np.inf
    counts[:3] = 0
    worth = counts ** (1 - GENERAL_SHARE) * np.exp(GENERAL_SHARE * encoder.log_probabilities)
    best = np.argsort(-worth, kind="stable")[: size - len(pruned.pieces)]
    pruned.pieces.extend(full.pieces[piece] for piece in sorted(best) if worth[piece] > 0)
    pruned.trainer_spec.vocab_size = len(pruned.pieces)
    return SentencePieceProcessor(model_proto=pruned.SerializeToString())


def whole_tokens(parts: Sequence[Part], tokenisation: str) -> list[str]:
    """Returns a piece for each token of the common tags, which SentencePiece might otherwise take apart again."""
    if not tokenisation:
        return []
    method = TOKENISATIONS[tokenisation]
    lines = (line for part in parts for pair in part.training[:: 1 + len(part.training) // TAG_PAIRS] for line in pair)
    tags = (tag.markup for line in lines for tag in parse(method.decode(line)).tags)
    uses = Counter(token for tag in tags for token in method.tokens(tag))
    common = [FLIP, ESCAPE, *(token for token, count in uses.most_common(WHOLE_TOKENS) if count >= WHOLE_TOKEN_USES)]
    return list(dict.fromkeys("▁" + "▁".join(normalize("NFKC", token).split()) for token in common))


def extended(vocabulary: SentencePieceProcessor, pieces: Sequence[str]) -> SentencePieceProcessor:
    """Returns the vocabulary with those of the pieces that it lacks added at its end."""
    model = ModelProto.FromString(vocabulary.serialized_model_proto())
    for piece in _lacking(vocabulary, pieces):
        model.pieces.add(piece=piece, type=ModelProto.SentencePiece.USER_DEFINED)
    model.trainer_spec.vocab_size = len(model.pieces)
    return SentencePieceProcessor(model_proto=model.SerializeToString())


def all_pieces(vocabulary: SentencePieceProcessor) -> list[str]:
    return list(vocabulary.id_to_piece(list(range(len(vocabulary)))))


def piece_counts(vocabulary: SentencePieceProcessor, parts: Sequence[Part], side: int) -> np.ndarray:
    """Estimates how often each piece occurs in one weighted pass over the corpora."""
    counts = np.zeros(len(vocabulary))
    for texts, weight in _samples(parts, side):
        ids = np.fromiter(chain.from_iterable(vocabulary.encode(texts)), np.int32)
        counts += weight * np.bincount(ids, minlength=len(counts))
        counts[END] += weight * len(texts)
    return counts


def _lacking(vocabulary: SentencePieceProcessor, pieces: Sequence[str]) -> list[str]:
    return [piece for piece in pieces if vocabulary.piece_to_id(piece) == vocabulary.unk_id()]


def _samples(parts: Sequence[Part], side: int) -> Iterator[tuple[list[str], float]]:
    for part in parts:
        stride = 1 + len(part.training) // SAMPLE_PAIRS
        yield [pair[side] for pair in part.training[::stride]], stride * part.corpus.weight
