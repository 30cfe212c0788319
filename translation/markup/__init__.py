"""Segments with inline tags, the ways to carry tags through an engine, and what can go wrong with them."""
