from dataclasses import replace

import pytest

from tests.standins import STAND_INS
from translation.engines.services import SERVICES


@pytest.fixture(params=STAND_INS)
def name(request):
    """Every web service, unless the test names its own with `only`."""
    return request.param


@pytest.fixture
def stand_in(name):
    with STAND_INS[name]() as server:
        yield server


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def connect(name, stand_in, pauses):
    return lambda **changes: SERVICES[name](replace(stand_in.settings, **changes), sleep=pauses.append)


@pytest.fixture
def service(connect):
    return connect()
