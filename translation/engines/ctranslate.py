"""CTranslate2 models in a folder that holds `ja-en/`, `en-ja/` and so on."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from translation.engines.base import EngineError

if TYPE_CHECKING:
    from translation.engines.ctranslate_model import Model


class CTranslateEngine:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        self.folder = folder
        self._threads = threads
        self._models: dict[str, Model] = {}

    def signature(self, source: str, target: str) -> str:
        return f"ct2-{self._model(source, target).digest}"

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        return self._model(source, target).translate(texts, target)

    def _model(self, source: str, target: str) -> "Model":
        # Imported late, so that a process that never translates never loads CTranslate2.
        from translation.engines.ctranslate_model import Decoding, Model

        pair = f"{source}-{target}"
        if pair not in self._models:
            if not (self.folder / pair / "model.bin").is_file():
                raise EngineError("missing", f"{self.folder} has no {pair}/model.bin.")
            self._models[pair] = Model(self.folder / pair, self._threads, Decoding())
        return self._models[pair]
