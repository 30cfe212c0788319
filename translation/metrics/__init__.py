"""Scoring translations against references. Nothing here downloads anything."""
