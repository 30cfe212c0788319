"""Choosing which subtrees to translate."""
