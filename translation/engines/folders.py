"""What a folder of models offers, seen without loading them."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path

BUILTIN_FOLDER = Path(__file__).parent / "builtin"
LABEL_FILE = "label.txt"
MODEL_SUFFIXES = (".bin", ".json", ".model", ".txt")


def pairs_in(folder: Path) -> list[str]:
    return sorted(model.parent.name for model in folder.glob("*-*/model.bin"))


def round_trips_in(folder: Path) -> list[tuple[str, str]]:
    """List each source and target with a model for both directions, Japanese sources first."""
    pairs = pairs_in(folder)
    # A tag may hold hyphens itself, so every cut is tried.
    cuts = [(pair[:at], pair[at + 1 :]) for pair in pairs for at, character in enumerate(pair) if character == "-"]
    return sorted((cut for cut in cuts if "-".join(reversed(cut)) in pairs), key=lambda cut: cut[0] != "ja")


def fingerprint_of(folder: Path) -> str:
    """Return a digest that changes whenever a model's weights, vocabulary or settings do."""
    digest = hashlib.sha256()
    for pair in pairs_in(folder):
        digest.update(f"{pair}:{model_fingerprint_of(folder / pair)}".encode())
    return digest.hexdigest()


def model_fingerprint_of(model_folder: Path) -> str:
    """Return the same for the model of one direction."""
    files = sorted(file for file in model_folder.iterdir() if file.suffix in MODEL_SUFFIXES)
    return hashlib.sha256(" ".join(f"{file.name}:{digest_of(file)}" for file in files).encode()).hexdigest()


def digest_of(file: Path) -> str:
    """Return the SHA-256 of a file. It is read again only after it has been written, so a page can afford to ask."""
    status = file.stat()
    return _digest(file, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=256)
def _digest(file: Path, version: tuple[int, ...]) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def tokenisation_of(model_folder: Path) -> str:
    """Return `complete` or `partial` if `train` taught this model to read and write tags, and otherwise nothing."""
    try:
        return str(json.loads((model_folder / "config.json").read_bytes()).get("tokenisation", ""))
    except (OSError, ValueError):
        return ""  # loading the model names the fault


def label_of(folder: Path) -> str:
    label = folder / LABEL_FILE
    return label.read_text(encoding="utf-8") if label.is_file() else "/".join(folder.parts[-2:])
