"""Sentences, message layout and protected spans."""
