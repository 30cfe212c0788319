"""Where the multilingual encoder lies in the data folder."""

from pathlib import Path

from django.conf import settings


def encoder_source_folder() -> Path:
    """As downloaded, which is how `train` needs it."""
    return settings.ORIKAESHI_HOME / "encoder"


def encoder_folder() -> Path:
    return encoder_source_folder() / "runtime"
