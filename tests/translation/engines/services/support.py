import pytest

from translation.engines.base import EngineError


def only(*names):
    return pytest.mark.parametrize("name", names)


def failure(service, texts=("魚",), source="ja", target="en"):
    with pytest.raises(EngineError) as raised:
        service.translate(texts, source, target)
    return raised.value
