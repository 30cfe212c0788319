from tests.translation.encoder.conftest import encoder

__all__ = ["encoder"]
