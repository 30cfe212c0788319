"""CTranslate2 models in a folder that holds `ja-en/`, `en-ja/` and so on."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from translation.engines.base import EngineError

BATCH_TOKENS = 1024


class CTranslateEngine:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        self.folder = folder
        self._threads = threads
        self._models: dict[str, _Model] = {}

    def signature(self, source: str, target: str) -> str:
        return f"ct2-{self._model(source, target).digest}"

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        return self._model(source, target).translate(texts)

    def _model(self, source: str, target: str) -> "_Model":
        pair = f"{source}-{target}"
        if pair not in self._models:
            if not (self.folder / pair / "model.bin").is_file():
                raise EngineError("missing", f"{self.folder} has no {pair}/model.bin.")
            self._models[pair] = _Model(self.folder / pair, self._threads)
        return self._models[pair]


class _Model:
    def __init__(self, folder: Path, threads: int) -> None:
        import ctranslate2
        from sentencepiece import SentencePieceProcessor

        def pieces(side: str) -> SentencePieceProcessor:
            joint = folder / "joint.spm.model"
            return SentencePieceProcessor(str(joint if joint.exists() else folder / f"{side}.spm.model"))

        self._folder = folder
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self._translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=threads)
            self._source, self._target = pieces("src"), pieces("tgt")
        except (OSError, RuntimeError, ValueError) as error:
            raise EngineError("missing", f"The model in {folder} cannot be loaded: {error}") from error
        self._end = [] if config.get("add_source_eos") else ["</s>"]

    @cached_property
    def digest(self) -> str:
        with (self._folder / "model.bin").open("rb") as weights:
            return hashlib.file_digest(weights, "sha256").hexdigest()[:12]

    def translate(self, texts: Sequence[str]) -> list[str]:
        if not texts:
            return []
        batch = [pieces + self._end for pieces in self._source.encode(list(texts), out_type=str)]
        results = self._translator.translate_batch(
            batch,
            max_batch_size=BATCH_TOKENS,
            batch_type="tokens",
            beam_size=1,
            no_repeat_ngram_size=4,
            disable_unk=True,
            max_decoding_length=2 * max(map(len, batch)) + 16,
        )
        return [self._target.decode(result.hypotheses[0]) for result in results]
