"""Markdown, as markdown-it-py reads it."""
