"""One direction's CTranslate2 model, and the steps by which it translates a text."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from unicodedata import normalize

import ctranslate2
from sentencepiece import SentencePieceProcessor

from translation.engines.base import EngineError
from translation.engines.carrying import MASKS, Shipment
from translation.engines.chunks import chunks
from translation.engines.complaints import Complaint
from translation.engines.decoding import PHRASE_PIECES, Decoding, length_limit, loops
from translation.engines.folders import tokenisation_of
from translation.markup.halves import tagged_chunks
from translation.markup.tokenisation import TOKENISATIONS
from translation.text.scripts import is_spaced

BATCH_TOKENS = 1024
TAGGED_LENGTH_SHARE = 0.85
LARGE_MODEL_BYTES = 100_000_000

Pieces = list[str]


class Model:
    def __init__(self, folder: Path, threads: int, decoding: Decoding) -> None:
        self._decoding = decoding
        try:
            config = json.loads((folder / "config.json").read_bytes())
            batches, cores = share_cores(threads or os.cpu_count() or 1, (folder / "model.bin").stat().st_size)
            self.translator = ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=batches, intra_threads=cores
            )
            self.source_pieces, self.target_pieces = _pieces(folder, "src"), _pieces(folder, "tgt")
        except (OSError, RuntimeError, ValueError) as error:
            raise EngineError("missing", Complaint.BROKEN_MODEL.about(str(error), folder=folder)) from error
        self._end = [] if config.get("add_source_eos") else ["</s>"]
        # Only a model that `train` made has a piece for each mask.
        self._is_ours = self.source_pieces.piece_to_id(MASKS[0]) != self.source_pieces.unk_id()
        trained_length = config.get("max_pieces", 80 if self._is_ours else 999) * decoding.trained_length_share
        self._longest_chunk = min(decoding.longest_chunk, trained_length)
        self._second_try = config.get("second_try", True)
        self._tokenisation = TOKENISATIONS.get(tokenisation_of(folder))
        if self._tokenisation:
            self._longest_chunk = config["max_pieces"] * TAGGED_LENGTH_SHARE  # tags make long lines common

    def translate(self, texts: Sequence[str], target: str) -> list[str]:
        parts = [self._chunks(text) for text in texts]
        distinct = list(dict.fromkeys(chunk for part in parts for chunk, has_words in part if has_words))
        found = dict(zip(distinct, self._carry(distinct, target), strict=True))
        space = " " if is_spaced(target) or self._tokenisation else ""
        return [space.join(found.get(chunk, chunk) for chunk, _ in part) for part in parts]

    def _chunks(self, text: str) -> list[tuple[str, bool]]:
        """Cut the text, and say of each part whether to translate it. A tagged line stays whole if it fits."""
        if self._tokenisation:
            return tagged_chunks(text, self._tokenisation, self._fits)
        return [(chunk, True) for chunk in chunks(text, self._fits)]

    def _fits(self, text: str) -> bool:
        return len(self.source_pieces.encode(text)) <= self._longest_chunk and text.count("ZQ") <= len(MASKS) // 2

    def _carry(self, texts: Sequence[str], target: str) -> list[str]:
        """Translate, and try once more, with masks and a wider beam, where a name, number or mask was lost."""
        shipments = [
            Shipment(
                normalize("NFKC", text),
                target,
                self.source_pieces,
                tagged=bool(self._tokenisation),
                watches=self._second_try,
                knows_masks=self._is_ours,
            )
            for text in texts
        ]
        # Our own models gain little from a beam except into English, and their speed is the product's.
        longest = self._decoding.beam_length_limit if target == "en" or not self._is_ours else 0
        sources = [shipment.source for shipment in shipments]
        drafts = self._decode(sources, lambda limit: self._decoding.beam if limit <= longest else 1)
        translations = {shipment: shipment.unpack(best) for shipment, (best, *_) in zip(shipments, drafts, strict=True)}
        short = {
            shipment: shipment.with_losses_masked(best)
            for shipment, (best, *_) in zip(shipments, drafts, strict=True)
            if shipment.losses(best)
        }
        retries = self._decode([again.source for again in short.values()], lambda _: self._decoding.second_try_beam)
        for (shipment, again), candidates in zip(short.items(), retries, strict=True):
            best = min(candidates, key=again.losses)
            # A model that never learned masks may turn one into nonsense, which is worse than the first try.
            if self._is_ours or not again.losses(best):
                translations[shipment] = again.unpack(best)
        return list(translations.values())

    def _decode(self, texts: list[str], beam_for: Callable[[int], int]) -> list[list[str]]:
        """Return each text's candidates, best first. A text that loops is decoded again, with repeats banned."""
        sources = self.source_pieces.encode(texts, out_type=str)
        found = self._search(sources, beam_for)
        if not self._tokenisation:  # tags repeat their pieces
            found = [
                [each for each in candidates if not loops(source, each)]
                for source, candidates in zip(sources, found, strict=True)
            ]
            stuck = [index for index, candidates in enumerate(found) if not candidates]
            freed = self._search([sources[index] for index in stuck], beam_for, banned_repeat=PHRASE_PIECES)
            for index, candidates in zip(stuck, freed, strict=True):
                found[index] = candidates
        return [self.target_pieces.decode(candidates) for candidates in found]

    def _search(
        self, sources: Sequence[Pieces], beam_for: Callable[[int], int], banned_repeat: int = 0
    ) -> list[list[Pieces]]:
        # A limit holds for a whole call, so texts are grouped by their own limit. No text then depends on the others.
        groups: dict[int, dict[int, Pieces]] = defaultdict(dict)
        for index, pieces in enumerate(sources):
            groups[length_limit(pieces)][index] = pieces + self._end
        pending: dict[int, ctranslate2.AsyncTranslationResult] = {}
        for limit, group in sorted(groups.items(), reverse=True):
            results = self.translator.translate_batch(
                list(group.values()),
                asynchronous=True,
                max_batch_size=BATCH_TOKENS,
                batch_type="tokens",
                beam_size=beam_for(limit),
                num_hypotheses=beam_for(limit),
                length_penalty=self._decoding.length_penalty,
                no_repeat_ngram_size=banned_repeat,
                disable_unk=True,
                max_decoding_length=limit,
            )
            pending.update(zip(group, results, strict=True))
        return [pending[index].result().hypotheses for index in range(len(sources))]


def share_cores(cores: int, model_bytes: int) -> tuple[int, int]:
    """Return how many batches to translate side by side, and how many cores to give each.

    A large model puts every core on one batch, so that a lone sentence has them all. A small model's matrices are not
    worth dividing: a lone sentence takes longer on two cores than on one.
    """
    return (1, cores) if model_bytes >= LARGE_MODEL_BYTES else (cores, 1)


def _pieces(folder: Path, side: str) -> SentencePieceProcessor:
    joint = folder / "joint.spm.model"
    return SentencePieceProcessor(str(joint if joint.exists() else folder / f"{side}.spm.model"))
