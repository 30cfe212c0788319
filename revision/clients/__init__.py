"""Checking where people write: in programs that speak LanguageTool's protocol, and in a repository's files."""
