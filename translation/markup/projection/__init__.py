"""Placing a source's tags on its plain translation, by word alignment."""

from translation.markup.projection.projector import Projector

__all__ = ["Projector"]
