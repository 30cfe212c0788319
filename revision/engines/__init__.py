"""Configured engines, the workers that run them, stored translations and spending."""
