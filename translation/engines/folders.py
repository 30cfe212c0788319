"""What a folder of models offers, seen without loading them."""

from pathlib import Path

BUILTIN_FOLDER = Path(__file__).parent / "builtin"
LABEL_FILE = "label.txt"


def pairs_in(folder: Path) -> list[str]:
    return sorted(model.parent.name for model in folder.glob("*-*/model.bin"))


def round_trip_targets(folder: Path, source: str) -> list[str]:
    pairs = pairs_in(folder)
    targets = [pair.removeprefix(f"{source}-") for pair in pairs if pair.startswith(f"{source}-")]
    return [target for target in targets if f"{target}-{source}" in pairs]


def label_of(folder: Path) -> str:
    label = folder / LABEL_FILE
    return label.read_text(encoding="utf-8") if label.is_file() else "/".join(folder.parts[-2:])
