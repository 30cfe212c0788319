import os
from pathlib import Path

import pytest

from translation.encoder import Encoder
from translation.encoder.conversion import convert

_converted = {}


@pytest.fixture
def encoder(tmp_path_factory):
    """Converted once, although the tests of other packages import this fixture as their own."""
    if not (source := os.environ.get("TEST_ENCODER")):
        pytest.skip("TEST_ENCODER does not name the folder of the encoder's downloaded files")
    if source not in _converted:
        folder = tmp_path_factory.mktemp("encoder") / "runtime"
        convert(Path(source), folder)
        _converted[source] = Encoder(folder, threads=1)
    return _converted[source]
