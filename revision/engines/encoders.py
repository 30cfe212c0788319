"""Where the multilingual encoder lies in the data folder, and opening it."""

from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from revision.engines.model_cache import current

if TYPE_CHECKING:
    from translation.encoder import Encoder


def encoder_source_folder() -> Path:
    """Return the folder of the encoder as it was downloaded, which is how `train` needs it."""
    return settings.ORIKAESHI_HOME / "encoder"


def encoder_folder() -> Path:
    return encoder_source_folder() / "runtime"


def installed_encoder() -> "Encoder | None":
    """Open the encoder, if it is installed. Only workers and commands call this."""
    folder = encoder_folder()
    return current(_open_encoder, folder) if folder.is_dir() else None


def _open_encoder(folder: Path) -> "Encoder":
    # Imported late, since the web process asks where the encoder is, and must not load CTranslate2.
    from translation.encoder import Encoder

    return Encoder(folder, settings.ORIKAESHI_THREADS)
