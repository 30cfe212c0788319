"""Dependency trees of phrases (bunsetsu)."""
