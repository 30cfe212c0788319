"""A checkpoint holds everything that a run needs in order to go on after it was stopped."""

import pickle
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from sentencepiece import SentencePieceProcessor

from translation.errors import UserError
from translation.training.model import Dimensions, Transformer
from translation.training.schedule import Progress


@dataclass
class State:
    model: Transformer
    pieces: list[SentencePieceProcessor]
    """These are the source's vocabulary, then the target's."""
    origin: str
    """This names, for the model card, the weights that the run began with."""
    tokenisation: str = ""
    """This is `complete` or `partial`, if the model reads and writes tags."""
    progress: Progress = field(default_factory=Progress)
    drawn: Counter[str] = field(default_factory=Counter)
    optimisers: list[dict[str, Any]] = field(default_factory=list)


def save_checkpoint(state: State, path: Path) -> None:
    unfinished = path.with_suffix(".part")
    contents = {
        "size": asdict(state.model.size),
        "weights": state.model.state_dict(),
        "pieces": [pieces.serialized_model_proto() for pieces in state.pieces],
        "origin": state.origin,
        "tokenisation": state.tokenisation,
        "progress": asdict(state.progress),
        "drawn": dict(state.drawn),
        "optimisers": state.optimisers,
    }
    torch.save(contents, unfinished)
    unfinished.replace(path)


def load_checkpoint(path: Path) -> State:
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
        model = Transformer(Dimensions(**saved["size"]))
        model.load_state_dict(saved["weights"])
        pieces = [SentencePieceProcessor(model_proto=proto) for proto in saved["pieces"]]
        progress = Progress(**saved["progress"])
        drawn = Counter(saved["drawn"])
        return State(model, pieces, saved["origin"], saved["tokenisation"], progress, drawn, saved["optimisers"])
    except (OSError, EOFError, RuntimeError, KeyError, IndexError, pickle.UnpicklingError) as error:
        raise UserError(f"{path} is not a usable checkpoint. Delete it to start again.") from error
