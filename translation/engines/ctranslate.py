"""An engine made of CTranslate2 models, in a folder that holds `ja-en/`, `en-ja/` and so on."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.decoding import Decoding
from translation.engines.folders import fingerprint_of, model_fingerprint_of

if TYPE_CHECKING:
    from translation.engines.ctranslate_model import Model


class CTranslateEngine:
    def __init__(self, folder: Path, threads: int = 0, decoding: Decoding | None = None) -> None:
        self.folder = folder
        self._threads = threads
        self._decoding = decoding or Decoding()
        self._signatures: dict[str, str] = {}
        self._models: dict[str, Model] = {}
        self._loading = Lock()

    def signature(self, source: str, target: str) -> str:
        """Name this direction's files and the way that they are decoded. No model is loaded for it."""
        pair = f"{source}-{target}"
        if pair not in self._signatures:
            if not (self.folder / pair / "model.bin").is_file():
                raise EngineError("missing", Complaint.NO_MODEL_FILE.about(folder=self.folder, pair=pair))
            identity = f"{self._decoding}:{model_fingerprint_of(self.folder / pair)}"
            self._signatures[pair] = f"ct2-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
        return self._signatures[pair]

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        return self.model(source, target).translate(texts, target)

    def model(self, source: str, target: str) -> "Model":
        """Return the model for one direction, which is loaded on first use."""
        # Imported late, so that a process that never translates never loads CTranslate2.
        from translation.engines.ctranslate_model import Model

        pair = f"{source}-{target}"
        with self._loading:
            if pair not in self._models:
                self.signature(source, target)  # fixed now, so that it names the files that were loaded
                self._models[pair] = Model(self.folder / pair, self._threads, self._decoding)
        return self._models[pair]


def engine_in(folder: Path, threads: int = 0) -> CTranslateEngine:
    """Return the process's one engine for this folder, so that its models are loaded once, until its files change."""
    return _engine(folder.resolve(), threads, fingerprint_of(folder))


@lru_cache(maxsize=4)
def _engine(folder: Path, threads: int, fingerprint: str) -> CTranslateEngine:
    return CTranslateEngine(folder, threads)
