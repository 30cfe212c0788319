"""The multilingual encoder: vectors by which sentences and words compare across languages."""

from translation.encoder.encoder import Encoder, Encoding

__all__ = ["Encoder", "Encoding"]
