"""Checking a message, by page, API and command."""
