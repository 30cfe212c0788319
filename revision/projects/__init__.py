"""Teams revising documents together."""
