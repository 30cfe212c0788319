"""Proposing edits in English, and in a language with no parser."""
